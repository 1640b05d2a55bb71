#include "sim/core/angles.h"

#include <algorithm>
#include <numbers>

namespace yonder {

float cosine_of(double degrees) {
  const double radians = std::remainder(degrees, 360) * std::numbers::pi / 180;
  double term = 1;
  double sum = 1;
  for (int power = 2; power <= 30; power += 2) {
    term *= -radians * radians / (power * (power - 1));
    sum += term;
  }
  return static_cast<float>(sum);
}

Vec3 turned(Vec3 way, double degrees) {
  const float cosine = cosine_of(degrees);
  const float sine = cosine_of(degrees - 90);
  return {way.x * cosine + way.z * sine, way.y, way.z * cosine - way.x * sine};
}

// The polynomial is formula 4.4.45 of Abramowitz and Stegun.
float degrees_between(Vec3 one, Vec3 other) {
  const double lengths = static_cast<double>(glm::length(one)) * glm::length(other);
  if (lengths == 0) return 0;
  const double cosine = std::clamp(glm::dot(one, other) / lengths, -1.0, 1.0);
  const double x = std::abs(cosine);
  const double acute = std::sqrt(1 - x) *
                       (1.5707288 + x * (-0.2121144 + x * (0.0742610 - x * 0.0187293))) * 180 /
                       std::numbers::pi;
  return static_cast<float>(cosine < 0 ? 180 - acute : acute);
}

}  // namespace yonder
