#include "scene/formula.hpp"

#include <muParser.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <numbers>

#include "core/errors.hpp"
#include "core/random.hpp"
#include "scene/text.hpp"

namespace eddy {
namespace {

constexpr std::size_t kMaxLength = 2000;

double smoothstep(double low, double high, double value) {
  const double t = std::clamp((value - low) / (high - low), 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

// Smooth, between -1 and 1, with features about one unit wide. Each `stream` is a different pattern.
double noise(double x, double y, double stream) {
  const auto label = [](double value) { return std::abs(value) < 1e15 ? static_cast<std::int64_t>(value) : 0; };
  const double i = std::floor(x);
  const double j = std::floor(y);
  const auto along = [&](double row) {
    const Random random = Random(label(stream)).branch(label(row));
    return std::lerp<double>(random.uniform(label(i)), random.uniform(label(i + 1)), smoothstep(0, 1, x - i));
  };
  return 2 * std::lerp(along(j), along(j + 1), smoothstep(0, 1, y - j)) - 1;
}

// muparser brings sin, cos, tan and their inverse and hyperbolic kin, exp, log, sqrt, abs, sign, min and max.
void defineLanguage(mu::Parser& parser) {
  parser.ClearConst();
  parser.DefineConst("pi", std::numbers::pi);
  parser.DefineFun("floor", +[](double a) { return std::floor(a); });
  parser.DefineFun("hypot", +[](double a, double b) { return std::hypot(a, b); });
  parser.DefineFun("mod", +[](double a, double b) { return a - b * std::floor(a / b); });
  parser.DefineFun("clamp", +[](double a, double low, double high) { return std::min(std::max(a, low), high); });
  parser.DefineFun("smoothstep", smoothstep);
  parser.DefineFun("noise", noise);
}

// A scene may have had a variable of one of these names before the function came, and then the variable wins.
void defineLaterFunctions(mu::Parser& parser, const Constants& constants) {
  if (!constants.contains("erf")) parser.DefineFun("erf", +[](double a) { return std::erf(a); });
  if (!constants.contains("erfc")) parser.DefineFun("erfc", +[](double a) { return std::erfc(a); });
}

// muparser reads a lone "=" as assignment, which would let a formula change x.
void rejectAssignment(const std::string& text) {
  for (std::size_t at = text.find('='); at != std::string::npos; at = text.find('=', at + 1)) {
    if (text[at + 1] == '=') {
      ++at;
    } else if (at == 0 || std::string_view("<>!").find(text[at - 1]) == std::string_view::npos) {
      throw InputError(std::format("it has \"=\" at character {}; write \"==\" to compare.", at + 1));
    }
  }
}

std::size_t placeOfName(const std::string& name, const std::string& text) {
  const auto isInName = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  std::size_t at = text.find(name);
  while (at != std::string::npos && (isInName(at - 1) || isInName(at + name.size()))) at = text.find(name, at + 1);
  return at == std::string::npos ? text.find(name) : at;
}

std::string describeFault(const mu::ParserError& error, const std::string& text) {
  const bool isAtEnd =
      error.GetCode() == mu::ecUNEXPECTED_EOF || error.GetCode() == mu::ecMISSING_PARENS || error.GetPos() < 0;
  std::string reason = error.GetMsg().substr(0, 200);
  reason.erase(std::min({reason.find(" found at position"), reason.find(" at position"),
                         reason.find(" at expression position"), reason.find_last_not_of('.') + 1}));
  const std::string token(trim(error.GetToken()));
  std::size_t at = isAtEnd ? text.size() - 1 : std::min<std::size_t>(error.GetPos(), text.size() - 1);
  if (const std::size_t start = text.rfind(token, at); !isAtEnd && !token.empty() && start != std::string::npos)
    at = start;
  return std::format("it is not a valid formula at character {}. {}.", at + 1, reason);
}

// muparser would only find the bracket after it unexpected.
void rejectUnknownCall(const mu::ParserError& error, const std::string& text, const mu::Parser& parser) {
  if (error.GetCode() != mu::ecUNEXPECTED_PARENS) return;
  const std::string_view before = trim(std::string_view(text).substr(0, text.rfind('(', error.GetPos())));
  const std::size_t start = before.find_last_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") + 1;
  const std::string name(before.substr(start));
  if (name.empty() || name[0] < 'a' || error.GetToken() != "(") return;
  Names known;
  for (const auto& [function, callback] : parser.GetFunDef()) known.push_back(function);
  throw InputError(std::format("the function {} is not known, at character {}.{}", quote(name),
                               text.find(before) + start + 1, suggest(name, known)));
}

[[noreturn]] void rejectName(const std::string& name, const std::string& text, const Constants& constants,
                             const mu::Parser& parser) {
  if (name == "z") throw InputError("only a scene whose domain has a depth has a z.");
  Names known{"x", "y", "t", "pi"};
  for (const auto& [constant, value] : constants) known.push_back(constant);
  for (const auto& [function, callback] : parser.GetFunDef()) known.push_back(function);
  throw InputError(std::format("the name {} is not known, at character {}.{}", quote(name), placeOfName(name, text) + 1,
                               suggest(name, known)));
}

}  // namespace

struct Formula::Program {
  mu::Parser parser;
  Vector<double, 3> point;
  double t = 0;
  FieldValues fields{};
};

Formula::Formula(std::vector<Keyframe> keyframes) : variesInTime_(true), keyframes_(std::move(keyframes)) {}

Formula::Formula(const std::string& expression, const Constants& constants)
    : length_(expression.size()), program_(std::make_shared<Program>()) {
  if (expression.size() > kMaxLength) throw InputError(std::format("it is over {} characters long.", kMaxLength));
  rejectAssignment(expression);
  mu::Parser& parser = program_->parser;
  try {
    defineLanguage(parser);
    defineLaterFunctions(parser, constants);
    parser.DefineVar("x", &program_->point.x);
    parser.DefineVar("y", &program_->point.y);
    const bool hasZ = constants.depth > 0 && !constants.contains("z");
    if (hasZ) parser.DefineVar("z", &program_->point.z);
    parser.DefineVar("t", &program_->t);
    const std::string text = lowerCase(expression);
    // A scene's variable hides a field of its name.
    for (std::size_t row = 0; row < kFields.size(); ++row) {
      const std::string name(kFields[row].name);
      if (kFields[row].isReadable() && (constants.depth > 0 || !kFields[row].needsDepth) &&
          text.find(name) != std::string::npos && !constants.contains(name))
        parser.DefineVar(name, &program_->fields[row]);
    }
    parser.SetExpr(text);
    const mu::varmap_type used = parser.GetUsedVar();
    for (const auto& [name, address] : used) {
      if (address != nullptr) continue;
      if (!constants.contains(name)) rejectName(name, text, constants, parser);
      inputs_.push_back(constants.at(name));
      parser.DefineConst(name, constants.at(name));
    }
    for (std::size_t row = 0; row < kFields.size(); ++row) {
      const auto found = used.find(std::string(kFields[row].name));
      fieldsRead_[row] = found != used.end() && found->second != nullptr;
    }
    variesInSpace_ = used.contains("x") || used.contains("y") || (hasZ && used.contains("z")) || fieldsRead_.any();
    variesInTime_ = used.contains("t") || fieldsRead_.any();
    // The first evaluation compiles; later ones allocate nothing.
    constant_ = parser.Eval();
  } catch (const mu::ParserError& error) {
    rejectUnknownCall(error, lowerCase(expression), parser);
    throw InputError(describeFault(error, lowerCase(expression)));
  }
  if (parser.GetNumResults() != 1) throw InputError("it has a comma outside a function; write decimals with a point.");
  if (variesInSpace_ || variesInTime_) return;
  if (!std::isfinite(constant_)) throw InputError("its value is not a finite number.");
  program_.reset();
}

bool Formula::isReserved(const std::string& name) {
  mu::Parser parser;
  defineLanguage(parser);
  return name == "x" || name == "y" || name == "t" || name == "pi" || parser.GetFunDef().contains(name);
}

double Formula::at(Vector<double, 3> point, double t, const FieldValues& fields) const {
  if (program_) program_->fields = fields;
  return at(point, t);
}

double Formula::at(Vector<double, 3> point, double t) const {
  if (program_) {
    program_->point = point;
    program_->t = t;
    return program_->parser.Eval();
  }
  if (keyframes_.empty()) return constant_;
  const auto next = std::ranges::upper_bound(keyframes_, t, {}, &Keyframe::time);
  if (next == keyframes_.begin()) return next->value;
  const Keyframe& last = *(next - 1);
  if (next == keyframes_.end()) return last.value;
  return std::lerp(last.value, next->value, (t - last.time) / (next->time - last.time));
}

}  // namespace eddy
