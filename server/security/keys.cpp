#include "server/security/keys.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include "server/security/crypto.h"

namespace yonder::security {
namespace {

namespace fs = std::filesystem;

constexpr const char* how_to_make = "`yonder token init DIR` makes trial keys";

[[noreturn]] void refuse(const fs::path& file, std::string_view cause) {
  throw std::runtime_error(fmt::format("{}: {}", file.string(), cause));
}

// Puts the file's name on a fault of its content.
auto checked(const fs::path& file, const auto& check) {
  try {
    return check();
  } catch (const std::runtime_error& error) {
    refuse(file, error.what());
  }
}

std::string_view prefix_of(Purpose purpose) {
  return purpose == Purpose::player ? "player" : "admin";
}

std::string read_needed(const fs::path& file, std::string_view need) {
  if (std::error_code error; !fs::exists(file, error) && !error)
    refuse(file, fmt::format("it is missing, and {}; {}", need, how_to_make));
  return read_secret_file(file);
}

std::string checked_secret(const fs::path& file, std::string secret) {
  if (secret.size() < least_secret_bytes)
    refuse(file, fmt::format("a secret must have at least {} bytes", least_secret_bytes));
  // Whoever has a public key could sign with it, if it passed for a secret.
  if (secret.find("-----BEGIN") != std::string::npos)
    refuse(file, "it is PEM, not a secret; a public key's name ends in .pem");
  return secret;
}

// PURPOSE.ID.secret, and PURPOSE.ID with the other ending, in order of name.
std::vector<fs::path> key_files(const fs::path& folder, Purpose purpose, std::string_view ending) {
  std::error_code error;
  const fs::directory_iterator entries(folder, error);
  if (error) refuse(folder, fmt::format("{}; {}", error.message(), how_to_make));
  const std::string prefix = fmt::format("{}.", prefix_of(purpose));
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : entries) {
    const fs::path& file = entry.path();
    if (file.stem().string().starts_with(prefix) &&
        (file.extension() == ".secret" || file.extension() == ending))
      files.push_back(file);
  }
  if (files.empty()) {
    refuse(folder,
           fmt::format("it has no {0}ID.secret or {0}ID{1}; {2}", prefix, ending, how_to_make));
  }
  std::ranges::sort(files);
  return files;
}

std::string id_of(const fs::path& file) {
  const std::string stem = file.stem().string();
  return stem.substr(stem.find('.') + 1);
}

Key read_key(const fs::path& file) {
  const std::string text = read_secret_file(file);
  if (file.extension() == ".secret")
    return {id_of(file), Algorithm::hs256, checked_secret(file, text)};
  Key key = checked(file, [&] {
    return file.extension() == ".pem" ? public_key_from(text) : private_key_from(text);
  });
  key.id = id_of(file);
  return key;
}

std::vector<Key> read_checking_keys(const fs::path& folder, Purpose purpose) {
  const std::vector<fs::path> files = key_files(folder, purpose, ".pem");
  if (files.size() > max_keys_per_purpose) {
    refuse(folder, fmt::format("it has {} {} keys, and may have {}", files.size(),
                               prefix_of(purpose), max_keys_per_purpose));
  }
  std::vector<Key> keys;
  for (const fs::path& file : files) {
    if (std::ranges::count(keys, id_of(file), &Key::id) > 0) refuse(file, "another key has its id");
    keys.push_back(read_key(file));
  }
  return keys;
}

std::vector<std::string> read_link_secrets(const fs::path& folder) {
  std::vector<std::string> secrets;
  const auto add = [&](const fs::path& file) {
    secrets.push_back(checked_secret(file, read_needed(file, "links to shards need it")));
    if (secrets.back().size() > max_link_secret_bytes ||
        !std::ranges::all_of(secrets.back(), absl::ascii_isgraph)) {
      refuse(file, fmt::format("it must be printable ASCII with no blanks, of at most {} bytes",
                               max_link_secret_bytes));
    }
  };
  add(folder / "link.secret");
  if (fs::exists(folder / "link.other.secret")) add(folder / "link.other.secret");
  return secrets;
}

Certificate read_certificate(const fs::path& folder, Port port) {
  fs::path chain = folder / fmt::format("tls.{}.crt", name_of(port));
  if (!fs::exists(chain)) chain = folder / "tls.crt";
  const fs::path key = fs::path(chain).replace_extension(".key");
  const std::string need = fmt::format("TLS on the {} port needs it", name_of(port));
  Certificate certificate{read_needed(chain, need) + '\n', read_needed(key, need) + '\n'};
  checked(fmt::format("{} with {}", chain.string(), key.filename().string()),
          [&] { check_certificate(certificate); });
  return certificate;
}

// Otherwise the login service could pass for an operator or a gateway, or the link's secret, which
// crosses the network, could sign.
void check_separation(const fs::path& folder, const Keys& keys) {
  std::map<std::string, std::string_view> purposes;
  const auto claim = [&](const std::string& material, std::string_view purpose) {
    if (const std::string_view first = purposes.emplace(material, purpose).first->second;
        first != purpose)
      refuse(folder, fmt::format("one key serves both as {} and as {}", first, purpose));
  };
  for (const Key& key : keys.players) claim(key.material, "a player key");
  for (const Key& key : keys.admins) claim(key.material, "an admin key");
  for (const std::string& secret : keys.link_secrets) claim(secret, "a link secret");
}

}  // namespace

std::string read_secret_file(const fs::path& file) {
  // A pipe would block the reader.
  if (std::error_code error; !fs::is_regular_file(file, error))
    refuse(file, error ? error.message() : "it is not a regular file");
  std::ifstream in(file, std::ios::binary);
  if (!in) refuse(file, std::generic_category().message(errno));
  std::string text(max_key_file_bytes + 1, '\0');
  in.read(text.data(), std::ssize(text));
  text.resize(in.gcount());
  if (text.size() > max_key_file_bytes)
    refuse(file, fmt::format("it has more than {} bytes", max_key_file_bytes));
  if (text.ends_with('\n')) text.resize(text.size() - (text.ends_with("\r\n") ? 2 : 1));
  if (text.empty()) refuse(file, "it is empty");
  text.shrink_to_fit();
  return text;
}

std::string read_authority(const fs::path& file) {
  std::string pem = read_needed(file, "certificates are checked by it") + '\n';
  checked(file, [&] { check_authority(pem); });
  return pem;
}

Keys read_keys(const Settings& settings) {
  const fs::path folder = settings.keys_folder;
  Keys keys;
  if (settings.serves_players) keys.players = read_checking_keys(folder, Purpose::player);
  keys.admins = read_checking_keys(folder, Purpose::admin);
  keys.link_secrets = read_link_secrets(folder);
  check_separation(folder, keys);
  for (const Port port : settings.tls) {
    const bool for_players = port == Port::game || port == Port::web;
    if (for_players ? settings.serves_players : port != Port::link || settings.serves_links)
      keys.certificates[port] = read_certificate(folder, port);
  }
  if (settings.tls.contains(Port::link) && settings.serves_players)
    keys.link_authority_pem = read_authority(folder / "ca.crt");
  return keys;
}

Key read_signing_key(const fs::path& folder, Purpose purpose, const std::string& id) {
  const std::vector<fs::path> files = key_files(folder, purpose, ".key");
  if (id.empty()) return read_key(files.back());
  const auto file = std::ranges::find(files, id, id_of);
  if (file == files.end())
    refuse(folder, fmt::format("it has no {0}.{1}.secret or {0}.{1}.key", prefix_of(purpose), id));
  return read_key(*file);
}

}  // namespace yonder::security
