# A software adapter for WebGPU. Dawn does not run on Debian's lavapipe, so this one is conda-forge's.
[ -d .cache/vulkan ] || micromamba create -q -y -p "$PWD/.cache/vulkan" -c conda-forge mesa-lavapipe libvulkan-loader
# Only the loader goes on the library path: the rest of that folder would replace every program's C++ library.
mkdir -p .cache/vulkan/loader
ln -sfn ../lib/libvulkan.so.1 .cache/vulkan/loader/libvulkan.so.1
export LD_LIBRARY_PATH="$PWD/.cache/vulkan/loader${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
VK_DRIVER_FILES="$(echo "$PWD"/.cache/vulkan/share/vulkan/icd.d/lvp_icd.*json)"
export VK_DRIVER_FILES
