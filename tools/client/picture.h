// All that a client knows, built from the server's messages and nothing else.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/geometry.h"
#include "yonder/v1/game_service.pb.h"

namespace yonder::client {

struct Picture {
  v1::Welcome welcome;        // the latest
  std::int64_t welcomes = 0;  // it rises with each reload
  std::int64_t updates = 0;   // how many have come
  std::int64_t bytes = 0;     // of the messages, where the transport counts them
  std::int64_t tick = 0;
  std::int64_t time_ms = 0;
  v1::Presence presence = v1::PRESENCE_UNSPECIFIED;
  std::uint32_t tempo_percent = 100;
  v1::QueuePlace queue;  // all zeros unless it is queued
  std::uint64_t last_sequence = 0;
  v1::Map map;
  v1::Own own;
  std::map<std::uint32_t, v1::Entity> entities;  // by handle
  v1::Sheet sheet;
  std::optional<v1::Contents> contents;            // of the open container
  v1::Trade trade;                                 // the last, which may be over
  std::map<std::int64_t, v1::Question> questions;  // those that are open, by number

  // These grow, oldest first, until their reader clears them.
  std::vector<v1::Refusal> refusals;
  std::vector<v1::Strike> strikes;
  std::vector<v1::Line> lines;
  std::vector<v1::QuestionClosed> closed_questions;
  std::vector<v1::ChatLine> chat;
  std::vector<std::string> announcements;
  std::vector<v1::Receipt> receipts;

  // Those, and the counts of updates and bytes.
  void clear_news();
  bool in_sector() const { return presence == v1::PRESENCE_IN_SECTOR; }
  Vec3 position() const;
  // How many the sheet shows, worn or not.
  std::int64_t count_of(std::uint32_t item_id) const;
  bool wears(std::uint32_t item_id) const;
  // The character's own, with equipment and statuses counted. Zero when there is no such stat.
  float stat(std::string_view name) const;
  // Each is null when there is none, as for a definition that a reload has removed.
  const v1::Entity* entity(std::uint64_t id) const;
  const v1::Skill* skill(std::uint32_t id) const;
  const v1::Item* item(std::uint32_t id) const;
  const v1::Refusal* refusal(std::uint64_t sequence) const;
};

// Of the definition with that name, as in `id_of(picture.welcome.definitions().skills(), "slash")`.
// Zero when there is none.
template <class Definition>
std::uint32_t id_of(const google::protobuf::RepeatedPtrField<Definition>& definitions,
                    std::string_view name) {
  for (const auto& definition : definitions)
    if (definition.name() == name) return definition.id();
  return 0;
}

// Empty when there is none.
template <class Definition>
std::string name_of(const google::protobuf::RepeatedPtrField<Definition>& definitions,
                    std::uint32_t id) {
  for (const auto& definition : definitions)
    if (definition.id() == id) return definition.name();
  return {};
}

// Throws std::runtime_error when the message contradicts those before it.
void apply(const v1::PlayResponse& response, Picture& picture);

Vec3 position_of(const v1::Entity& entity);
Vec3 to_vec3(const v1::Vec3& point);

}  // namespace yonder::client
