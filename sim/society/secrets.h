// What players may know of a person's roles. All that a cell publishes goes to everyone, so it is
// cut down to the public roles here. What a player uncovers reaches only them, through their
// record.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "sim/state/changes.h"
#include "sim/state/moment.h"

namespace yonder::society {

// That a player remembers; one more pushes out the oldest.
constexpr std::size_t max_secrets = 256;

// Only secret roles have it, so its name is kept from clients.
bool is_secret(const World& world, ActivityRef activity);
bool is_secret(const World& world, LineRef line);

// Of their public role of the highest rank that has one; may be empty.
std::string title_of(const World& world, const PersonRecord& person);
ActivityRef shown_activity(const World& world, ActivityRef activity);
// What they wear, with what their kind wears in place of each item of a secret role.
std::vector<ItemRef> shown_attire(const World& world, const PersonRecord& person,
                                  std::vector<ItemRef> worn);
// In the chest of `owner`: a secret role brings it, and the player has not uncovered that in them.
bool is_hidden_from(const World& world, const PlayerRecord& player, RecordId owner,
                    std::string_view item);

bool knows(const World& world, const PlayerRecord& player, RecordId person, RoleRef role);
// The same, but true of any role that is no secret.
bool may_know(const World& world, const PlayerRecord& player, RecordId person, RoleRef role);
// With a receipt. The player must not know it yet.
void uncover(const Moment& now, Changes& changes, PlayerRecord& player, const Acquaintance& person,
             RoleRef role);

}  // namespace yonder::society
