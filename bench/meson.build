cairo = dependency('cairo', required: get_option('bench'), include_type: 'system')
pixman = dependency('pixman-1', required: get_option('bench'), include_type: 'system')

# Optional: set CMAKE_PREFIX_PATH to where it is installed.
blend2d = dependency(get_option('bench').disabled() ? '' : 'blend2d', required: false,
  modules: ['blend2d::blend2d'], include_type: 'system')

subdir('fill')
