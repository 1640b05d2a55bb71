// Commands, ready for a sequence number.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "sim/core/geometry.h"
#include "yonder/v1/command.pb.h"

namespace yonder::client {

// A player's id or name.
using Addressee = std::variant<std::uint64_t, std::string>;

struct ItemCount {
  std::uint32_t item_id = 0;
  std::int64_t count = 0;
};

v1::Command move_to(Vec3 goal);
v1::Command steer(Vec3 direction);
v1::Command stop();
v1::Command use_skill(std::uint32_t skill_id, std::uint64_t target_id);
v1::Command use_portal(std::uint32_t portal_id);
v1::Command respawn();
v1::Command acknowledge(std::int64_t receipt_number);

v1::Command open(std::uint64_t container_id);
v1::Command take(std::uint64_t container_id, std::uint32_t item_id, std::int64_t count);
v1::Command put(std::uint64_t container_id, std::uint32_t item_id, std::int64_t count);
v1::Command drop(std::uint32_t item_id, std::int64_t count);
v1::Command use_item(std::uint32_t item_id, std::uint64_t target_id = 0);
v1::Command equip(std::uint32_t item_id);
v1::Command unequip(std::uint32_t item_id);
v1::Command buy(std::uint64_t container_id, std::uint32_t item_id, std::int64_t count,
                std::int64_t at_most = 0);
v1::Command sell(std::uint64_t container_id, std::uint32_t item_id, std::int64_t count,
                 std::int64_t at_least = 0);

v1::Command propose_trade(std::uint64_t partner_id);
v1::Command offer_in_trade(const std::vector<ItemCount>& items);
v1::Command accept_trade(std::int64_t revision);
v1::Command cancel_trade();

v1::Command chat(v1::Channel channel, const std::string& text);
v1::Command whisper(const Addressee& to, const std::string& text);
v1::Command invite(const Addressee& player);
v1::Command answer_invitation(bool accept);
v1::Command leave_party();
v1::Command expel(std::uint64_t player_id);
v1::Command promote(std::uint64_t player_id);

v1::Command talk(std::uint64_t target_id);
v1::Command reply(std::int64_t question_number, const std::string& answer_id);
v1::Command inquire(std::uint64_t person_id, v1::Inquiry about, std::int64_t time_ms = 0);
v1::Command abandon_quest(const std::string& quest);

v1::Command perform(std::uint32_t command_id, const std::vector<v1::NamedValue>& arguments = {});

// Makes the command safe to send again.
v1::Command with_id(std::int64_t id, v1::Command command);
v1::Command at_tick(std::int64_t tick, v1::Command command);

}  // namespace yonder::client
