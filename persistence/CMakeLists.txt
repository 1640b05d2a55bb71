yonder_library(persistence .
  PUBLIC sim_state
  PRIVATE PkgConfig::pqxx Boost::headers spdlog::spdlog)
