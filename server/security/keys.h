// The folder of keys. It is flat, so that a Kubernetes Secret can be mounted as one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "server/security/settings.h"

namespace yonder::security {

constexpr std::size_t least_secret_bytes = 32;
constexpr std::size_t max_link_secret_bytes = 1024;
constexpr std::size_t max_keys_per_purpose = 8;
constexpr std::size_t max_key_file_bytes = 262'144;

enum class Purpose : std::uint8_t { player, admin };
enum class Algorithm : std::uint8_t { hs256, rs256, es256 };

// A key has one algorithm, which no token can change.
struct Key {
  std::string id;
  Algorithm algorithm = Algorithm::hs256;
  std::string material;  // a secret, or PEM

  bool operator==(const Key&) const = default;
};

struct Certificate {
  std::string chain_pem;
  std::string key_pem;

  bool operator==(const Certificate&) const = default;
};

struct Keys {
  std::vector<Key> players;
  std::vector<Key> admins;
  std::vector<std::string> link_secrets;  // all are accepted, and the first is presented
  std::map<Port, Certificate> certificates;
  std::string link_authority_pem;

  bool operator==(const Keys&) const = default;
};

// These throw std::runtime_error, which names the file and never quotes it.

// What a server with these settings needs, checked as a whole.
Keys read_keys(const Settings& settings);
// With no `id`, the last by name of the secrets and private keys.
Key read_signing_key(const std::filesystem::path& folder, Purpose purpose,
                     const std::string& id = {});
// The certificates by which a dialler checks a listener's.
std::string read_authority(const std::filesystem::path& file);
// Without the line's end.
std::string read_secret_file(const std::filesystem::path& file);

}  // namespace yonder::security
