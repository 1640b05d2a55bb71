// Mail is the only way into a sector's records from outside it. It is stored by the sender's commit
// and deleted by the receiver's, so it takes effect exactly once.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "sim/state/director.h"
#include "sim/state/events.h"
#include "sim/state/offers.h"
#include "sim/state/orders.h"
#include "sim/state/records.h"

namespace yonder {

// By RecordType.
constexpr std::array<std::string_view, 14> arrival_kinds{"",
                                                         "player_arrival",
                                                         "person_arrival",
                                                         "monster_arrival",
                                                         "post_arrival",
                                                         "pool_arrival",
                                                         "",
                                                         "",
                                                         "",
                                                         "container_arrival",
                                                         "",
                                                         "",
                                                         "",
                                                         "event_arrival"};

// To a sector: a traveller has come through a gate, a new character into the world, or a record
// from the sector that had its map before content was rearranged.
template <class Traveller>
struct Arrival {
  static constexpr std::string_view kind = arrival_kinds[static_cast<int>(Traveller::type)];
  Traveller traveller;
  static void fields(auto& self, auto& field) { field("traveller", self.traveller); }
};

// To a player, from a gateway, which knows the answer by its ticket.
struct Login {
  static constexpr std::string_view kind = "login";
  std::uint64_t ticket = 0;
  static void fields(auto& self, auto& field) { field("ticket", self.ticket); }
};

// To a player, from a gateway, which waits for the Act with this id.
struct DeletionOrder {
  static constexpr std::string_view kind = "deletion_order";
  RecordId act;
  static void fields(auto& self, auto& field) { field("act", self.act); }
};

// To a sector: another's copy of the world's flags.
struct FlagNews {
  static constexpr std::string_view kind = "flag_news";
  std::vector<Flag> flags;
  static void fields(auto& self, auto& field) { field("flags", self.flags); }
};

// To a sector, from one that is new.
struct FlagsWanted {
  static constexpr std::string_view kind = "flags_wanted";
  std::string sector;
  static void fields(auto& self, auto& field) { field("sector", self.sector); }
};

// To a sector: what another has counted of the tallies.
struct DeathNews {
  static constexpr std::string_view kind = "death_news";
  std::vector<TallyPart> parts;
  std::string asker;  // a new sector, which wants to hear all that is known; usually empty
  static void fields(auto& self, auto& field) {
    field("parts", self.parts);
    field("asker", self.asker);
  }
};

// To a player, from a scenario. The items come out of their source when it is delivered.
struct Reward {
  static constexpr std::string_view kind = "reward";
  Stack stack;
  std::string source;
  static void fields(auto& self, auto& field) {
    field("stack", self.stack);
    field("source", self.source);
  }
};

// To a sector: what has happened in another, of the events that are world-wide.
struct WorldNews {
  static constexpr std::string_view kind = "world_news";
  std::vector<Happening> happenings;
  static void fields(auto& self, auto& field) { field("happenings", self.happenings); }
};

using Message =
    std::variant<Arrival<PlayerRecord>, Arrival<PersonRecord>, Arrival<MonsterRecord>,
                 Arrival<PostRecord>, Arrival<PoolRecord>, Login, KillOrder, Vacancy, Offer,
                 Acceptance, AppointmentEnded, MemberLost, InterruptOrder, SignalOrder, FlagNews,
                 FlagsWanted, Arrival<ContainerRecord>, DeletionOrder, PartyRequest, PartyNews,
                 Dismissal, Rota, DeathNews, Arrival<EventRecord>, StartOrder, AttachOrder, Reward,
                 WorldNews, MemberReturned, Reservation, SpawnOrder, ReviveOrder, TeleportOrder,
                 KickOrder, MuteOrder, GrantOrder, AnnounceOrder, RoleOrder, AppointOrder,
                 Nomination, RefillOrder, LimitOrder, PinOrder, FlagOrder, GazetteNews, QuestOrder,
                 Direction, Warrant, Bulletin>;

using MailId = std::int64_t;

struct Mail {
  MailId id = 0;  // given when it is stored
  // Exactly one of these. Mail for a record follows it from sector to sector.
  SectorRef to_sector;
  RecordId to_record;
  GameTime at;  // it waits for the receiver's calendar to reach this
  Message message;
  // As it is read: its record is dead for good, so no sector need hold it.
  bool to_the_dead = false;

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("to_sector", self.to_sector);
    field("to_record", self.to_record);
    field("at", self.at);
    field("message", self.message);
    field("to_the_dead", self.to_the_dead);
  }
};

}  // namespace yonder
