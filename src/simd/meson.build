core_sources += files('isa.c')

isa_flags = {'generic': ['-DSIMD_PORTABLE=16']}
if host_machine.cpu_family() == 'x86_64'
  # MinGW's stack is not aligned for spills of AVX registers.
  spills = host_machine.system() == 'windows' ? ['-Wa,-muse-unaligned-vector-move'] : []
  isa_flags += {
    'sse2': [],
    'avx2': ['-mavx2'] + spills,
    'avx512': ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl'] + spills,
  }
  isa_defines = ['-DRUSH_HAS_X86']
elif host_machine.cpu_family() == 'aarch64'
  isa_flags += {'neon': []}
  isa_defines = ['-DRUSH_HAS_NEON']
elif host_machine.cpu_family() == 'wasm32'
  isa_flags += {'wasm': ['-msimd128']}
  isa_defines = ['-DRUSH_HAS_WASM']
else
  isa_defines = []
endif
