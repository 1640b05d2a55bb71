# The contract tests hold the database in memory to what PostgreSQL does.
yonder_library(test_memory ../memory PUBLIC persistence PRIVATE nlohmann_json::nlohmann_json)
yonder_tests(persistence_tests . persistence test_memory nlohmann_json::nlohmann_json)
