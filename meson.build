project('rushlight', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0.1',
  default_options: ['buildtype=release', 'c_std=c11', 'warning_level=2', 'default_library=both'])

cc = meson.get_compiler('c')

add_project_arguments(
  # The same bytes everywhere: no fused multiply-add, whatever the target offers.
  '-ffp-contract=off', '-fno-fast-math', '-fno-math-errno',
  '-D_POSIX_C_SOURCE=200809L',
  cc.get_supported_arguments('-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla',
    '-Wconversion', '-Wno-sign-conversion', '-Wno-psabi'),
  # Hot tests are joined with & and | on purpose, to spare branches.
  cc.get_supported_arguments('-Wno-bitwise-instead-of-logical'),
  language: 'c')

private_include = include_directories('include', 'src')

subdir('include')
subdir('src')

# A game that embeds us gets the libraries and nothing else.
if meson.is_subproject()
  subdir_done()
endif

subdir('src/cli')
subdir('samples')
subdir('bench')
if not get_option('tests').disabled()
  subdir('tests')
  subdir('tests/fuzz')
  subdir('cross')
endif

if not is_disabler(rushlight_command)
  install_man('docs/rushlight.1')
endif
