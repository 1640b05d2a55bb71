#pragma once
#include <cstdlib>
inline float knob(const char* name, float fallback) {
  const char* text = std::getenv(name);
  return text ? static_cast<float>(std::atof(text)) : fallback;
}
