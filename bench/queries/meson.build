executable('rushlight-query-bench', 'main.c', 'workload.c',
  dependencies: [rushlight_io_dep, frame_timing_dep])
