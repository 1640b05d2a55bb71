#pragma once

#include <cmath>

namespace yonder::prediction {

// A place or a direction on the ground, in metres.
struct Point {
  double x = 0;
  double z = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.z + b.z}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.z - b.z}; }
  friend Point operator*(Point a, double factor) { return {a.x * factor, a.z * factor}; }
};

inline double dot(Point a, Point b) {
  return a.x * b.x + a.z * b.z;
}
inline double length(Point a) {
  return std::sqrt(dot(a, a));
}
inline double distance(Point a, Point b) {
  return length(a - b);
}

}  // namespace yonder::prediction
