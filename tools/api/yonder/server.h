// Builds a `yonder` of your own, whose graphs have more facts and leaves. This is the one header
// that is installed, and what compiles against it keeps compiling in later releases.
//
// A sector must replay exactly, and sectors run side by side. So these functions keep no state
// outside `scratch`, read no clock, and take chance only from `random`.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace yonder {
struct Mind;
}

namespace yonder::api {

// In metres, on the NPC's map.
struct Point {
  float x = 0;
  float y = 0;
  float z = 0;
};

enum class Status : std::uint8_t { running, success, failure };

// What an NPC knows. It is valid during one call.
class Senses {
 public:
  explicit Senses(const Mind& mind) : mind_(mind) {}

  Point position() const;
  Point home() const;
  // Where it last saw its target, if it has one.
  std::optional<Point> target() const;
  double seconds() const;  // that its sector has ticked for

 private:
  const Mind& mind_;
};

// And what it can ask of its body, which may refuse.
class Npc : public Senses {
 public:
  explicit Npc(Mind& mind) : Senses(mind), mind_(mind) {}

  void walk_to(Point goal);
  void run_to(Point goal);
  // Of the last of those. A leaf that is interrupted stops where it is.
  Status journey() const;
  float random();  // from 0 to 1

 private:
  Mind& mind_;
};

struct Parameter {
  std::string name;
  std::optional<float> fallback;  // none when content must give it
};

// A number that conditions can read.
struct Fact {
  std::string name;
  std::vector<Parameter> parameters;
  float (*read)(const Senses& npc, std::span<const float> arguments) = nullptr;
};

struct Turn {
  Npc& npc;
  std::span<const float> arguments;  // in the order of the leaf's parameters
  bool starting;                     // false when the leaf was left running by the last turn
  std::uint32_t& scratch;            // the leaf's own, and zero when it starts
};

struct Leaf {
  std::string name;
  std::vector<Parameter> parameters;
  Status (*tick)(const Turn& turn) = nullptr;
};

// Up to 128 of each, with up to 8 parameters.
struct Additions {
  std::vector<Fact> facts;
  std::vector<Leaf> leaves;
};

// The whole of the `yonder` program. Call it once, from main, and return what it returns.
int run(int argc, char** argv, const Additions& additions = {});

}  // namespace yonder::api
