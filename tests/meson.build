check = dependency('check', required: get_option('tests'), disabler: true)

# Seeded numbers and scenes. They do not need Check, so they build for any platform.
random_scenes = declare_dependency(
  link_with: static_library('random-scenes',
    'support/random.c', 'support/random_objects.c', 'support/random_scene.c',
    include_directories: public_include),
  include_directories: include_directories('.'))

# Each folder is one program, made of the suites that its main.c lists.
test_support = declare_dependency(
  link_with: static_library('test-support', 'support/support.c', dependencies: check),
  compile_args: isa_defines,
  include_directories: [private_include, include_directories('.')],
  dependencies: [check, random_scenes, rushlight_dep])

# Tests that read the material beside the checkout skip, saying so, where it is absent.
shared_material = meson.project_source_root() / '..' / 'shared'

subdir('core')
subdir('render')
subdir('raster')
subdir('query')
subdir('io')
