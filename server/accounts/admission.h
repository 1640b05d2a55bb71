// Who may log in. It blocks, and throws Denial or what the store throws.
#pragma once

#include <string>

#include "persistence/roster.h"
#include "server/accounts/denial.h"

namespace yonder::accounts {

// Maintenance does not keep out a character that is in the world already.
void check_admission(Roster& roster, const CharacterEntry& character);

// A login calls this again once its mail is stored. A ban is stored before its kicks are mailed, so
// one that this misses will kick the login out.
void check_not_banned(Roster& roster, const std::string& account);

}  // namespace yonder::accounts
