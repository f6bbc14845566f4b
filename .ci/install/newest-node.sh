# The newest release of Node on conda-forge, on which the quick tests run a second time.
[ -d .cache/newest-node ] || micromamba create -q -y -p "$PWD/.cache/newest-node" -c conda-forge nodejs
export TRAJNET_NEWEST_NODE="$PWD/.cache/newest-node/bin"
