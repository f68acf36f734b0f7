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
if get_option('fuzzers')
  core_dependencies += declare_dependency(compile_args: '-fsanitize=fuzzer-no-link')
endif
core_args = isa_defines + ['-DRUSH_VERSION="@0@"'.format(meson.project_version())]

# A subproject inherits these options, and a game's debug build must still reach its frame rate.
optimization = get_option('optimization')
unoptimised = optimization in ['0', 'g']
library_options = ['c_std=c11'] + (meson.is_subproject() and unoptimised ? ['optimization=3'] : [])
kernel_options = ['c_std=c11'] + (unoptimised or optimization == '2' ? ['optimization=3'] : [])

builds_both = get_option('default_library') == 'both'
export_args = []
if host_machine.system() == 'windows' and get_option('default_library') != 'static'
  export_args += '-DRUSH_BUILDING_SHARED'
endif

kernel_libraries = {}
foreach isa, flags : isa_flags
  kernel_libraries += {isa: static_library('kernels-' + isa, kernel_sources,
    c_args: core_args + flags + ['-DRUSH_ISA=' + isa],
    include_directories: private_include,
    override_options: kernel_options,
    gnu_symbol_visibility: 'hidden')}
endforeach

kernel_objects = []
foreach isa, kernels : kernel_libraries
  kernel_objects += kernels.extract_all_objects(recursive: false)
endforeach

# Outside the kernels, GCC 12's vectoriser packs small structs through the stack, and stalls.
scalar_args = cc.get_id() == 'gcc' ? ['-fno-tree-slp-vectorize'] : []
if host_machine.system() == 'windows'
  scalar_args += '-Wno-float-conversion' # MinGW's own isfinite() sets it off
endif

rushlight = library('rushlight', core_sources,
  objects: kernel_objects,
  c_args: core_args + export_args + scalar_args,
  include_directories: private_include,
  dependencies: core_dependencies,
  override_options: library_options,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true)

pkgconfig = import('pkgconfig')
pkgconfig.generate(rushlight, description: 'Lights 2D and 2.5D scenes on the CPU')

# The command, tests, benchmarks and parent projects link statically where they can.
rushlight_static = builds_both ? rushlight.get_static_lib() : rushlight
rushlight_dep = declare_dependency(link_with: rushlight_static,
  include_directories: public_include, dependencies: core_dependencies)
meson.override_dependency('rushlight', rushlight_dep)

subdir('io')
