yonder_tests(persistence_tests . persistence)
