yonder_tests(formats_tests . formats nlohmann_json::nlohmann_json)
yonder_tests(graph_format_tests graphs graph_stage)
