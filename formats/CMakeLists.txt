yonder_library(formats .
  PUBLIC sim
  PRIVATE yaml-cpp pugixml::pugixml plain::csv ZLIB::ZLIB PkgConfig::zstd absl::strings)
