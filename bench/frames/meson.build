executable('rushlight-frame-bench',
  'edits.c', 'jobs.c', 'main.c', 'trial.c', '../../tests/support/ledger.c',
  include_directories: include_directories('../../tests/support'),
  dependencies: [rushlight_io_dep, frame_timing_dep, stock_stb])
