# tfjs-node's installer downloads libtensorflow and a prebuilt binding. This takes the first from conda-forge and
# compiles the second. Commands find the result with NODE_PATH=$TRAJNET_TFJS_NODE.
export TRAJNET_TFJS_NODE="$PWD/.cache/tfjs-node/node_modules"
[ -f "$TRAJNET_TFJS_NODE/@tensorflow/tfjs-node/lib/napi-v8/tfjs_binding.node" ] || (
  set -e
  library="$PWD/.cache/libtensorflow"
  [ -d "$library" ] || micromamba create -q -y -p "$library" -c conda-forge 'libtensorflow=2.8.0=cpu*'
  npm install --prefix .cache/tfjs-node --ignore-scripts @tensorflow/tfjs-node@4.22.0 node-gyp@13
  # The binding must register with the tfjs that the packages load, and not with a second copy.
  rm -r "$TRAJNET_TFJS_NODE"/@tensorflow/tfjs-{core,layers,backend-cpu}
  cd "$TRAJNET_TFJS_NODE/@tensorflow/tfjs-node"
  mkdir -p deps
  ln -sfn "$library/include" deps/include
  ln -sfn "$library/lib" deps/lib
  "$TRAJNET_TFJS_NODE/.bin/node-gyp" rebuild --silent --nodedir="$(dirname "$(dirname "$(node -p process.execPath)")")" \
    --module_name=tfjs_binding --module_path="$PWD/lib/napi-v8" --napi_build_version=8
)
