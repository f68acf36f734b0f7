check = dependency('check', required: get_option('tests'), disabler: true)

# Seeded numbers and scenes. They do not need Check, so they build for any platform.
random_scenes = declare_dependency(
  link_with: static_library('random-scenes',
    'support/random.c', 'support/random_objects.c', 'support/random_scene.c',
    include_directories: public_include),
  include_directories: include_directories('.'))

# Each folder is one program, made of the suites that its main.c lists.
test_support = declare_dependency(
  link_with: static_library('test-support', 'support/ledger.c', 'support/support.c',
    include_directories: public_include, dependencies: check),
  compile_args: isa_defines,
  include_directories: [private_include, include_directories('.')],
  dependencies: [check, random_scenes, rushlight_dep])

# Linked in, these replace the generic kernels with ones as wide as AVX-512's, for any CPU to test.
wide_kernels = declare_dependency(link_whole: static_library('kernels-wide', kernel_sources,
  c_args: core_args + ['-DSIMD_PORTABLE=64', '-DRUSH_ISA=generic'],
  include_directories: private_include,
  override_options: get_option('optimization') == '3' ? ['optimization=2'] : []))

# Tests that read the material beside the checkout skip, saying so, where it is absent.
shared_material = meson.project_source_root() / '..' / 'shared'

subdir('core')
subdir('render')
subdir('raster')
subdir('query')
subdir('io')

test('raster-wide',
  executable('test-raster-wide', raster_test_sources, dependencies: [wide_kernels, test_support]),
  suite: 'wide', timeout: 600)
