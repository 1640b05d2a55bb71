#include "tools/client/commands.h"

namespace yonder::client {
namespace {

void write(Vec3 point, v1::Vec3& out) {
  out.set_x(point.x);
  out.set_y(point.y);
  out.set_z(point.z);
}

void write(const Addressee& player, v1::Addressee& out) {
  if (const auto* name = std::get_if<std::string>(&player))
    out.set_name(*name);
  else
    out.set_id(std::get<std::uint64_t>(player));
}

}  // namespace

v1::Command move_to(Vec3 goal) {
  v1::Command command;
  write(goal, *command.mutable_move_to()->mutable_goal());
  return command;
}

v1::Command steer(Vec3 direction) {
  v1::Command command;
  write(direction, *command.mutable_steer()->mutable_direction());
  return command;
}

v1::Command stop() {
  v1::Command command;
  command.mutable_stop();
  return command;
}

v1::Command use_skill(std::uint32_t skill_id, std::uint64_t target_id) {
  v1::Command command;
  command.mutable_use_skill()->set_skill_id(skill_id);
  command.mutable_use_skill()->set_target_id(target_id);
  return command;
}

v1::Command use_portal(std::uint32_t portal_id) {
  v1::Command command;
  command.mutable_use_portal()->set_portal_id(portal_id);
  return command;
}

v1::Command respawn() {
  v1::Command command;
  command.mutable_respawn();
  return command;
}

v1::Command acknowledge(std::int64_t receipt_number) {
  v1::Command command;
  command.mutable_acknowledge()->set_receipt_number(receipt_number);
  return command;
}

v1::Command open(std::uint64_t container_id) {
  v1::Command command;
  command.mutable_open()->set_container_id(container_id);
  return command;
}

v1::Command take(std::uint64_t container_id, std::uint32_t item_id, std::int64_t count) {
  v1::Command command;
  command.mutable_take()->set_container_id(container_id);
  command.mutable_take()->set_item_id(item_id);
  command.mutable_take()->set_count(count);
  return command;
}

v1::Command put(std::uint64_t container_id, std::uint32_t item_id, std::int64_t count) {
  v1::Command command;
  command.mutable_put()->set_container_id(container_id);
  command.mutable_put()->set_item_id(item_id);
  command.mutable_put()->set_count(count);
  return command;
}

v1::Command drop(std::uint32_t item_id, std::int64_t count) {
  v1::Command command;
  command.mutable_drop()->set_item_id(item_id);
  command.mutable_drop()->set_count(count);
  return command;
}

v1::Command use_item(std::uint32_t item_id, std::uint64_t target_id) {
  v1::Command command;
  command.mutable_use_item()->set_item_id(item_id);
  command.mutable_use_item()->set_target_id(target_id);
  return command;
}

v1::Command equip(std::uint32_t item_id) {
  v1::Command command;
  command.mutable_equip()->set_item_id(item_id);
  return command;
}

v1::Command unequip(std::uint32_t item_id) {
  v1::Command command;
  command.mutable_unequip()->set_item_id(item_id);
  return command;
}

v1::Command buy(std::uint64_t container_id, std::uint32_t item_id, std::int64_t count,
                std::int64_t at_most) {
  v1::Command command;
  command.mutable_buy()->set_container_id(container_id);
  command.mutable_buy()->set_item_id(item_id);
  command.mutable_buy()->set_count(count);
  command.mutable_buy()->set_at_most(at_most);
  return command;
}

v1::Command sell(std::uint64_t container_id, std::uint32_t item_id, std::int64_t count,
                 std::int64_t at_least) {
  v1::Command command;
  command.mutable_sell()->set_container_id(container_id);
  command.mutable_sell()->set_item_id(item_id);
  command.mutable_sell()->set_count(count);
  command.mutable_sell()->set_at_least(at_least);
  return command;
}

v1::Command propose_trade(std::uint64_t partner_id) {
  v1::Command command;
  command.mutable_propose_trade()->set_partner_id(partner_id);
  return command;
}

v1::Command offer_in_trade(const std::vector<ItemCount>& items) {
  v1::Command command;
  v1::OfferInTrade& offer = *command.mutable_offer_in_trade();
  for (const auto& [item_id, count] : items) {
    v1::Stack& stack = *offer.add_items();
    stack.set_item_id(item_id);
    stack.set_count(count);
  }
  return command;
}

v1::Command accept_trade(std::int64_t revision) {
  v1::Command command;
  command.mutable_accept_trade()->set_revision(revision);
  return command;
}

v1::Command cancel_trade() {
  v1::Command command;
  command.mutable_cancel_trade();
  return command;
}

v1::Command chat(v1::Channel channel, const std::string& text) {
  v1::Command command;
  command.mutable_chat()->set_channel(channel);
  command.mutable_chat()->set_text(text);
  return command;
}

v1::Command whisper(const Addressee& to, const std::string& text) {
  v1::Command command;
  command.mutable_chat()->set_channel(v1::CHANNEL_WHISPER);
  command.mutable_chat()->set_text(text);
  write(to, *command.mutable_chat()->mutable_to());
  return command;
}

v1::Command invite(const Addressee& player) {
  v1::Command command;
  write(player, *command.mutable_invite()->mutable_player());
  return command;
}

v1::Command answer_invitation(bool accept) {
  v1::Command command;
  command.mutable_answer_invitation()->set_accept(accept);
  return command;
}

v1::Command leave_party() {
  v1::Command command;
  command.mutable_leave_party();
  return command;
}

v1::Command expel(std::uint64_t player_id) {
  v1::Command command;
  command.mutable_expel()->set_player_id(player_id);
  return command;
}

v1::Command promote(std::uint64_t player_id) {
  v1::Command command;
  command.mutable_promote()->set_player_id(player_id);
  return command;
}

v1::Command talk(std::uint64_t target_id) {
  v1::Command command;
  command.mutable_talk()->set_target_id(target_id);
  return command;
}

v1::Command reply(std::int64_t question_number, const std::string& answer_id) {
  v1::Command command;
  command.mutable_reply()->set_question_number(question_number);
  command.mutable_reply()->set_answer_id(answer_id);
  return command;
}

v1::Command inquire(std::uint64_t person_id, v1::Inquiry about, std::int64_t time_ms) {
  v1::Command command;
  command.mutable_inquire()->set_target_id(person_id);
  command.mutable_inquire()->set_about(about);
  command.mutable_inquire()->set_time_ms(time_ms);
  return command;
}

v1::Command abandon_quest(const std::string& quest) {
  v1::Command command;
  command.mutable_abandon_quest()->set_quest(quest);
  return command;
}

v1::Command perform(std::uint32_t command_id, const std::vector<v1::NamedValue>& arguments) {
  v1::Command command;
  command.mutable_perform()->set_command_id(command_id);
  command.mutable_perform()->mutable_arguments()->Assign(arguments.begin(), arguments.end());
  return command;
}

v1::Command with_id(std::int64_t id, v1::Command command) {
  command.set_id(id);
  return command;
}

v1::Command at_tick(std::int64_t tick, v1::Command command) {
  command.set_at_tick(tick);
  return command;
}

}  // namespace yonder::client
