yonder_tests(formats_tests . formats)
yonder_tests(graph_format_tests graphs graph_stage)
