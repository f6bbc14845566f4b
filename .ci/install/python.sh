# Checks exported ONNX files with ONNX's own checker, and runs the Python that docs/export.md shows.
[ -d .cache/python ] || micromamba create -q -y -p "$PWD/.cache/python" -c conda-forge python=3.12 onnx 'onnxruntime=*=*cpu' scipy
export TRAJNET_PYTHON="$PWD/.cache/python/bin/python"
