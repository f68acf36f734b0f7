wanted = get_option('io')
stb = dependency('stb', required: wanted, include_type: 'system', disabler: true)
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
  c_args: ['-D_XOPEN_SOURCE=700', '-Wno-unused-function'],
  include_directories: private_include,
  link_with: rushlight,
  dependencies: io_dependencies,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true)

rushlight_io_dep = declare_dependency(
  link_with: get_option('default_library') == 'both' ? rushlight_io.get_static_lib() : rushlight_io,
  dependencies: rushlight_dep)
meson.override_dependency('rushlight-io', rushlight_io_dep)
