check = dependency('check', required: get_option('tests'), disabler: true)

# Each folder is one program, made of the suites that its main.c lists.
test_support = declare_dependency(
  link_with: static_library('test-support', 'support/support.c', dependencies: check),
  compile_args: isa_defines,
  include_directories: [private_include, include_directories('.')],
  dependencies: [check, rushlight_dep])

# Tests that read the material beside the checkout skip, saying so, where it is absent.
shared_material = meson.project_source_root() / '..' / 'shared'

subdir('core')
subdir('render')
subdir('raster')
subdir('query')
subdir('io')
