yonder_tests(core_tests core sim_core)
yonder_tests(graph_tests graph sim_graph)
yonder_tests(space_tests space sim_space)
yonder_tests(scenario_tests scenario sim_scenario)
