// What an account may do with characters. Calls block, and throw Denial or what the store throws.
#pragma once

#include <cstddef>
#include <string>

#include "persistence/roster.h"
#include "server/accounts/denial.h"

namespace yonder::accounts {

constexpr std::size_t max_looks_bytes = 256;

// What a creator chose. An empty kind or start is the world's default.
struct Wish {
  std::string name;
  std::string kind;
  std::string start;
  std::string looks;  // any bytes
};

// Mails the new character to its sector.
CharacterEntry create_character(const World& world, Roster& roster, const std::string& account,
                                const Wish& wish);
// Another account's character is not found, just as one that does not exist.
CharacterEntry own_character(Roster& roster, const std::string& account, RecordId id);
// Creates it, with the world's defaults, if nobody has the name.
CharacterEntry own_or_new_character(const World& world, Roster& roster, const std::string& account,
                                    const std::string& name);

}  // namespace yonder::accounts
