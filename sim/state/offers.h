// The mail between posts, pools and people.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/state/posts.h"

namespace yonder {

// From a post to a pool.
struct Vacancy {
  static constexpr std::string_view kind = "vacancy";
  Appointment appointment;
  bool waits = true;  // if no member suits it; otherwise it is refused
  static void fields(auto& self, auto& field) {
    field("appointment", self.appointment);
    field("waits", self.waits);
  }
};

// To a person, or to a post, which passes it on to its holder.
struct Offer {
  static constexpr std::string_view kind = "offer";
  Appointment appointment;
  static void fields(auto& self, auto& field) { field("appointment", self.appointment); }
};

// From a person to a post.
struct Acceptance {
  static constexpr std::string_view kind = "acceptance";
  std::int32_t offer = 0;
  RecordId person;
  bool lodger = false;  // they have no dwelling
  static void fields(auto& self, auto& field) {
    field("offer", self.offer);
    field("person", self.person);
    field("lodger", self.lodger);
  }
};

// To a post: the offer was refused, or whoever accepted it has died or given it up.
struct AppointmentEnded {
  static constexpr std::string_view kind = "appointment_ended";
  std::int32_t offer = 0;
  // These are theirs, as far as they are known.
  RecordId person;
  std::string name;
  std::string household;
  Parting why = Parting::died;
  std::string detail;
  static void fields(auto& self, auto& field) {
    field("offer", self.offer);
    field("person", self.person);
    field("name", self.name);
    field("household", self.household);
    field("why", self.why);
    field("detail", self.detail);
  }
};

// From a post to a person, who is to give it up.
struct Dismissal {
  static constexpr std::string_view kind = "dismissal";
  Appointment appointment;
  static void fields(auto& self, auto& field) { field("appointment", self.appointment); }
};

// From a post to its holder, whose turn has changed.
struct Rota {
  static constexpr std::string_view kind = "rota";
  Appointment appointment;
  static void fields(auto& self, auto& field) { field("appointment", self.appointment); }
};

// To a pool.
struct MemberLost {
  static constexpr std::string_view kind = "member_lost";
  RecordId person;
  static void fields(auto& self, auto& field) { field("person", self.person); }
};

// To a pool, from a wanderer who was passed over.
struct MemberReturned {
  static constexpr std::string_view kind = "member_returned";
  Specialist member;  // the specialisation may be empty
  static void fields(auto& self, auto& field) { field("member", self.member); }
};

// From an essential post to each of its pools, which keeps a member back while nobody is coming.
struct Reservation {
  static constexpr std::string_view kind = "reservation";
  Appointment appointment;
  bool stands = true;  // false withdraws it
  static void fields(auto& self, auto& field) {
    field("appointment", self.appointment);
    field("stands", self.stands);
  }
};

}  // namespace yonder
