#include <map>
#include <string>

#include "tools/bots/activities.h"

namespace yonder::bots {
namespace {

using namespace std::chrono_literals;

client::Addressee any_way_to_name(const Turn& turn, const v1::Entity& player) {
  if (turn.one_in(2)) return player.name();
  return player.id();
}

// Keeps below the world's rate on each channel.
class Chatting : public Habit {
 public:
  Decision act(const Turn& turn) override {
    const client::Picture& picture = turn.picture;
    const auto& channels = picture.welcome.limits().channels();
    if (channels.empty() || !lines_.due(turn)) return std::nullopt;
    const v1::ChannelLimit limit = turn.any_of(channels);
    std::int64_t& free_at_ms = free_at_ms_[limit.channel()];
    if (limit.burst() == 0 || picture.time_ms < free_at_ms) return std::nullopt;
    if (limit.channel() == v1::CHANNEL_PARTY && !picture.sheet.has_party()) return std::nullopt;
    free_at_ms = picture.time_ms + limit.every_ms();

    const std::string text =
        std::string("Well met!").substr(0, picture.welcome.limits().chat_characters());
    if (limit.channel() != v1::CHANNEL_WHISPER) return client::chat(limit.channel(), text);
    const auto players = turn.players_within(picture.map.view_m());
    if (players.empty()) return std::nullopt;
    return client::whisper(any_way_to_name(turn, *turn.any_of(players)), text);
  }

 private:
  Pace lines_{3s, 10s};
  std::map<v1::Channel, std::int64_t> free_at_ms_;  // on the calendar
};

class Banding : public Habit {
 public:
  Decision act(const Turn& turn) override {
    const v1::Sheet& sheet = turn.picture.sheet;
    if (sheet.has_invitation()) {
      if (sheet.invitation().accepted() || !answers_.due(turn)) return std::nullopt;
      return client::answer_invitation(!turn.one_in(5));
    }
    if (!whims_.due(turn)) return std::nullopt;
    if (!sheet.has_party()) return invite(turn);
    if (turn.one_in(8)) return client::leave_party();
    return sheet.party().leader_id() == turn.picture.welcome.character_id() ? lead(turn)
                                                                            : std::nullopt;
  }

 private:
  static Decision invite(const Turn& turn) {
    const auto players = turn.players_within(turn.picture.map.view_m());
    if (players.empty()) return std::nullopt;
    return client::invite(any_way_to_name(turn, *turn.any_of(players)));
  }

  static Decision lead(const Turn& turn) {
    const v1::Party& party = turn.picture.sheet.party();
    const std::uint64_t member = turn.any_of(party.members()).id();
    if (member != party.leader_id() && turn.one_in(3))
      return turn.one_in(2) ? client::promote(member) : client::expel(member);
    const bool full =
        party.members_size() >= static_cast<int>(turn.picture.welcome.limits().party_size());
    return full ? std::nullopt : invite(turn);
  }

  Pace answers_{500ms, 1s};
  Pace whims_{5s, 20s};
};

}  // namespace

std::unique_ptr<Habit> chatting() {
  return std::make_unique<Chatting>();
}

std::unique_ptr<Habit> banding() {
  return std::make_unique<Banding>();
}

}  // namespace yonder::bots
