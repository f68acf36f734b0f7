cairo = dependency('cairo', required: get_option('bench'), include_type: 'system')
pixman = dependency('pixman-1', required: get_option('bench'), include_type: 'system')

# Optional: set CMAKE_PREFIX_PATH to where it is installed.
blend2d = dependency(get_option('bench').disabled() ? '' : 'blend2d', required: false,
  modules: ['blend2d::blend2d'], include_type: 'system')

# Meson gives no run path to a library that CMake found, so programs pass this as build_rpath.
blend2d_folders = []
foreach prefix : get_option('cmake_prefix_path')
  blend2d_folders += prefix / 'lib'
endforeach
blend2d_rpath = ':'.join(blend2d_folders)

subdir('fill')
subdir('queries')

# What bench/run needs. It compares with stb as the system ships it.
stock_stb = dependency('stb', required: get_option('bench'), include_type: 'system')
if stock_stb.found() and not is_disabler(rushlight_command)
  subdir('frames')
  subdir('baseline')
endif
