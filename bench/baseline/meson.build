# The baseline is built as its user would build it for speed: for this CPU, with fused multiply-add.
if meson.is_cross_build()
  subdir_done()
endif

baseline_args = ['-D_DEFAULT_SOURCE', '-ffp-contract=fast'] + cc.get_supported_arguments(
  '-march=native', '-Wno-conversion', '-Wno-float-conversion', '-Wno-shadow', '-Wno-vla',
  '-Wno-missing-field-initializers')

foreach name, libraries : {'cairo': [cairo, pixman], 'blend2d': [blend2d]}
  if libraries[0].found() and libraries[-1].found()
    executable('baseline-' + name, 'peer.c', name + '.c',
      c_args: baseline_args,
      override_options: ['c_std=gnu17', 'optimization=3'],
      build_rpath: blend2d_rpath,
      dependencies: [libraries, jansson, stock_stb, cc.find_library('m', required: false)])
  endif
endforeach
