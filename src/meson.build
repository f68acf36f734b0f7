core_sources = []
kernel_sources = [] # compiled once for each instruction set
subdir('base')
subdir('simd')
subdir('kernels')
subdir('raster')
subdir('scene')
subdir('shadow')
subdir('shine')
subdir('render')
subdir('query')

core_dependencies = [cc.find_library('m', required: false)]
if host_machine.cpu_family() != 'wasm32'
  core_dependencies += dependency('threads')
endif
core_args = isa_defines + ['-DRUSH_VERSION="@0@"'.format(meson.project_version())]

kernel_libraries = {}
foreach isa, flags : isa_flags
  kernel_libraries += {isa: static_library('kernels-' + isa, kernel_sources,
    c_args: core_args + flags + ['-DRUSH_ISA=' + isa],
    include_directories: private_include,
    override_options: get_option('optimization') == 'plain' ? [] : ['optimization=3'],
    gnu_symbol_visibility: 'hidden')}
endforeach

kernel_objects = []
foreach isa, kernels : kernel_libraries
  kernel_objects += kernels.extract_all_objects(recursive: false)
endforeach

rushlight = library('rushlight', core_sources,
  objects: kernel_objects,
  c_args: core_args,
  include_directories: private_include,
  dependencies: core_dependencies,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true)

# The command, tests and benchmarks link statically where they can.
rushlight_static = get_option('default_library') == 'both' ? rushlight.get_static_lib() : rushlight
rushlight_dep = declare_dependency(link_with: rushlight_static,
  include_directories: public_include, dependencies: core_dependencies)
meson.override_dependency('rushlight', rushlight_dep)

subdir('io')
