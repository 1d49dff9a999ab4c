#include "tools/foothill_cc/cube_branches.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "tools/foothill_cc/text_edits.h"
#include "tools/foothill_cc/token_search.h"

namespace foothill::cc {
namespace {

// The value of a condition on a cube core, if it depends on nothing but the kind of core.
std::optional<bool> ValueOnCube(Tokens condition) {
  if (At(condition, 0).Is("(") && FindClose(condition, 0) == condition.size() - 1) {
    return ValueOnCube(condition.subspan(1, condition.size() - 2));
  }
  if (At(condition, 0).Is("!")) {
    const std::optional<bool> value = ValueOnCube(condition.subspan(1));
    return value ? std::optional(!*value) : value;
  }
  const std::string text = Spell(condition);
  if (text == "ASCEND_IS_AIC" || text == "ASCEND_IS_AIV") return text.ends_with("AIC");
  for (const std::string relation : {"g_coreType==", "g_coreType!="}) {
    for (const std::string kind : {"AIC", "AIV", "AscendC::AIC", "AscendC::AIV"}) {
      if (text == relation + kind) return relation.ends_with("==") == kind.ends_with("AIC");
    }
  }
  return std::nullopt;
}

// The block that `tokens` start with, or else all up to the first semicolon.
Tokens FirstStatement(Tokens tokens) {
  const size_t last =
      At(tokens, 0).Is("{") ? FindClose(tokens, 0) : std::ranges::find(tokens, ";", &Token::text) - tokens.begin();
  return tokens.first(std::min(last + 1, tokens.size()));
}

// `rest` follows an `if`. Gives its condition if a cube core then has work of its own, and else nothing.
Tokens ConditionOfCubeCode(Tokens rest) {
  const size_t length = (At(rest, 0).Is("(") ? FindClose(rest, 0) : 0) + 1;
  if (length > rest.size()) return {};
  const Tokens condition = rest.first(length);
  const std::optional<bool> taken = ValueOnCube(condition);
  if (!taken) return {};
  Tokens branch = FirstStatement(rest.subspan(length));
  if (!*taken) {
    const Tokens after = rest.subspan(length + branch.size());
    branch = At(after, 0).Is("else") ? FirstStatement(after.subspan(1)) : Tokens();
  }
  return std::ranges::all_of(SplitStatements(branch), DoesNothing) ? Tokens() : condition;
}

}  // namespace

std::string MarkCubeBranches(std::string_view text) {
  const TokenizedText tokenized(text);
  TextEdits edits;
  const auto mark = [&](Tokens tokens) {
    for (size_t i = 0; i < tokens.size(); ++i) {
      const Tokens condition = tokens[i].Is("if") ? ConditionOfCubeCode(tokens.subspan(i + 1)) : Tokens();
      if (condition.empty()) continue;
      edits.Insert(tokenized.Offset(condition.front()), std::string("(") + kNoteCubeCode + ", ");
      edits.Insert(tokenized.Offset(condition.back()) + condition.back().text.size(), ")");
    }
  };
  mark(tokenized.code());
  for (const TokenizedText::Macro& macro : tokenized.macros()) mark(macro.body);
  return std::move(edits).ApplyTo(text);
}

}  // namespace foothill::cc
