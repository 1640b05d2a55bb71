// A real `yonder serve` on loopback, as a child process that ends with this object.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "persistence/child_process.h"

namespace yonder::bench {

class ServedWorld {
 public:
  // Returns once /readyz answers 200. Throws, with the server's log, if it never does.
  ServedWorld(const std::filesystem::path& program, const std::filesystem::path& world,
              const std::string& database_url);

  const std::string& game_address() const { return game_; }
  // Such as `yonder_records{type="person"}`.
  double metric(const std::string& series) const;
  double peak_resident_bytes() const;

 private:
  std::string log() const;
  bool is_ready();
  // The whole reply, with its head. Empty when nobody answers.
  std::string get(const std::string& path) const;

  std::filesystem::path log_;
  std::optional<ChildProcess> process_;
  std::string game_;
  int http_port_ = 0;
};

}  // namespace yonder::bench
