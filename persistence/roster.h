// Accounts' characters, as they were last committed. Calls block, and throw as Store's do.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/state/codec.h"

namespace yonder {

// By names, since it may be older than today's content.
struct CharacterEntry {
  RecordId id;
  std::string account;
  std::string name;
  std::string kind;
  std::string looks;  // in base64
  std::int32_t level = 1;
  std::string map;
  bool online = false;
};

// What stands in an account's way. Each is empty when it does not.
struct Obstacles {
  std::string ban;          // its reason
  std::string ban_ends;     // in UTC; empty when it has no end
  std::string maintenance;  // the message
};

enum class Enrolment : std::uint8_t { enrolled, name_taken, account_full };

class Roster {
 public:
  virtual ~Roster() = default;

  // Neither finds a character that is deleted. The first is in order of name.
  virtual std::vector<CharacterEntry> characters_of(const std::string& account) = 0;
  virtual std::optional<CharacterEntry> named(const std::string& name_key) = 0;
  // How many deleted characters had the name.
  virtual std::int64_t earlier_bearers(const std::string& name_key) = 0;
  virtual Obstacles obstacles_for(const std::string& account) = 0;
  // Stores a new character of the account as arriving in the sector of `arrival`, and sends that
  // mail with it. The limit and the name's uniqueness hold whatever other processes do meanwhile.
  virtual Enrolment enrol(const std::string& account, std::int32_t limit, const Row& character,
                          const MailRow& arrival) = 0;
};

}  // namespace yonder
