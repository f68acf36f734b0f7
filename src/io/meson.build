wanted = get_option('io')
stb = dependency('stb', required: false, include_type: 'system')
if not stb.found() # not every system's stb has a pkg-config file
  stb = cc.has_header('stb_image.h', required: wanted) ? declare_dependency() : disabler()
endif
jansson = dependency('jansson', version: '>=2.11', required: wanted, disabler: true)
libdeflate = dependency('libdeflate', required: wanted, disabler: true)

# Only stb's headers: it is compiled in with static linkage, so that a game may bring its own.
io_dependencies = [stb.partial_dependency(compile_args: true, includes: true), jansson, libdeflate,
  core_dependencies]

rushlight_io = library('rushlight-io',
  'colour_names.c', 'colour_spaces.c', 'compare.c', 'css_colour.c', 'error.c', 'file_read.c',
  'file_write.c', 'golden.c', 'image_read.c', 'key_search.c', 'keys.c', 'load.c', 'load_errors.c',
  'load_images.c', 'load_values.c', 'names.c', 'objects.c', 'paths.c', 'pixels.c', 'png_write.c',
  'save.c', 'save_images.c', 'save_values.c',
  # realpath() is of X/Open, and stb declares the functions that it is told to leave out.
  c_args: ['-D_XOPEN_SOURCE=700', '-Wno-unused-function'] + export_args,
  include_directories: private_include,
  link_with: rushlight,
  dependencies: io_dependencies,
  override_options: library_options,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true)

if is_disabler(rushlight_io)
  rushlight_io_dep = disabler()
  subdir_done()
endif

install_headers('../../include/rushlight/io.h', subdir: 'rushlight')

# Spelled out, since Meson would also require stb.
pkgconfig.generate(name: 'rushlight-io', description: 'Scene files and images for Rushlight',
  version: meson.project_version(),
  libraries: ['-L${libdir}', '-lrushlight-io'],
  requires: 'rushlight',
  requires_private: ['jansson', 'libdeflate'])

# The static half of the pair above would bring the shared core with it.
rushlight_io_static = not builds_both ? rushlight_io : static_library('rushlight-io-linked',
  objects: rushlight_io.get_shared_lib().extract_all_objects(recursive: false),
  link_with: rushlight_static,
  dependencies: io_dependencies)
rushlight_io_dep = declare_dependency(link_with: rushlight_io_static, dependencies: rushlight_dep)
meson.override_dependency('rushlight-io', rushlight_io_dep)
