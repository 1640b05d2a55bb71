// Lists of stacks, which are in order of name with one entry for each item, and none empty.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "sim/state/world.h"

namespace yonder::items {

std::int64_t count_of(std::span<const Stack> stacks, std::string_view item);
// Leaving out the one that is worn.
std::int64_t spare_of(const Belongings& belongings, std::string_view item);
void set_count(std::vector<Stack>& stacks, const std::string& item, std::int64_t count);
// It stops at max_item_count.
void add(std::vector<Stack>& stacks, const Stack& more);

// An item that content no longer has takes none, since nobody could get rid of it.
std::int64_t room_for(const World& world, std::span<const Stack> stacks);
bool is_currency(const World& world, std::string_view item);

}  // namespace yonder::items
