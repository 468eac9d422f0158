#pragma once

/// Members that are stored under their own names, listed once for both reading and writing.
/// The JSON library's own macros for this do not take ordered_json in Debian 12's version.

#include <nlohmann/json.hpp>
#include <type_traits>

#define PENTA_VISIT_FIELD(name) visit(#name, object.name);

/// Defines each_field(object, visit), which calls visit(key, member). Use it in namespace penta.
#define PENTA_JSON_FIELDS(Type, ...)                                              \
  static void each_field(std::type_identity_t<Type>& object, const auto& visit) { \
    NLOHMANN_JSON_PASTE(PENTA_VISIT_FIELD, __VA_ARGS__)                           \
  }

namespace penta {

template <class Object>
nlohmann::ordered_json fields_to_json(Object object) {
  auto json = nlohmann::ordered_json::object();
  each_field(object, [&](const char* key, const auto& member) { json[key] = member; });
  return json;
}

/// Throws if a key is absent.
void read_fields(const nlohmann::ordered_json& json, auto& object) {
  each_field(object, [&](const char* key, auto& member) { json.at(key).get_to(member); });
}

/// A member whose key is absent keeps its value.
void read_present_fields(const nlohmann::ordered_json& json, auto& object) {
  each_field(object, [&](const char* key, auto& member) { member = json.value(key, member); });
}

}  // namespace penta
