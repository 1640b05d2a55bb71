yonder_library(server_runtime runtime PUBLIC sim_core PRIVATE Boost::headers Threads::Threads)
yonder_library(server_shard shard PUBLIC sim persistence server_runtime PRIVATE spdlog::spdlog)
