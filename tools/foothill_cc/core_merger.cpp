#include "tools/foothill_cc/core_merger.h"

#include <algorithm>
#include <functional>
#include <iomanip>
#include <map>
#include <set>
#include <sstream>
#include <stdexcept>
#include <utility>
#include <vector>

#include "tools/foothill_cc/cube_branches.h"
#include "tools/foothill_cc/declarations.h"
#include "tools/foothill_cc/kernel_finder.h"
#include "tools/foothill_cc/name_lookup.h"
#include "tools/foothill_cc/text_edits.h"
#include "tools/foothill_cc/token_search.h"

namespace foothill::cc {
namespace {

// A preprocessed text.
class Unit {
 public:
  explicit Unit(std::string_view text) : text_(text), tokenized_(text) {}

  std::string_view text() const { return text_; }
  Tokens code() const { return tokenized_.code(); }

  size_t Begin(const Token& token) const { return tokenized_.Offset(token); }
  size_t End(const Token& token) const { return Begin(token) + token.text.size(); }
  Location Locate(const Token& token) const { return tokenized_.Locate(token, "<source>"); }

  [[noreturn]] void Refuse(const Token& token, const std::string& rule) const {
    const Location location = Locate(token);
    throw std::invalid_argument(location.file + ':' + std::to_string(location.line) + ": " + rule);
  }

  // Gives the text that follows it the token's file and line.
  std::string LineMarker(const Token& token) const {
    const Location location = Locate(token);
    std::ostringstream marker;
    marker << "\n# " << location.line << ' ' << std::quoted(location.file)
           << (location.in_system_header ? " 3\n" : "\n");
    return std::move(marker).str();
  }

  std::string Excerpt(Tokens tokens) const {
    const size_t begin = Begin(tokens.front());
    return LineMarker(tokens.front()).append(text_.substr(begin, End(tokens.back()) - begin));
  }

 private:
  std::string_view text_;
  TokenizedText tokenized_;
};

std::string Key(const Declaration& declaration, Tokens part) { return declaration.scope.opening + Spell(part); }

bool IsKernel(const Declaration& declaration) {
  return Contains(declaration.head, kKernelMarker) && declaration.GetKind() == Declaration::kFunction;
}

// Renames in `cube` the variables and aliases that `vector` defines otherwise. What they initialise may then differ.
std::string RenameDiffering(const Unit& vector, const Unit& cube) {
  std::set<std::string> declarations;
  std::set<std::string> names;
  for (const Declaration& declaration : SplitDeclarations(vector.code())) {
    const Token name = declaration.InitialisedName();
    if (name.text.empty()) continue;
    declarations.insert(Key(declaration, declaration.tokens));
    names.insert(Key(declaration, {&name, 1}));
  }
  std::map<std::string_view, std::set<std::string>> differing;  // with the namespaces
  for (const Declaration& declaration : SplitDeclarations(cube.code())) {
    const Token name = declaration.InitialisedName();
    if (names.contains(Key(declaration, {&name, 1})) && !declarations.contains(Key(declaration, declaration.tokens))) {
      differing[name.text].insert(declaration.scope.path);
    }
  }
  if (differing.empty()) return std::string(cube.text());
  const NameLookup lookup(cube.code());
  TextEdits edits;
  for (const auto& [name, namespaces] : differing) {
    const References references = lookup.Find(name, namespaces);
    if (!references.doubtful.empty()) {
      cube.Refuse(
          *references.doubtful[0],
          std::string(name) +
              " must be qualified or renamed: it may mean the one that depends on the kind of core, or another");
    }
    for (const Token* token : references.certain) edits.Insert(cube.End(*token), "_on_cube_cores");
  }
  return std::move(edits).ApplyTo(cube.text());
}

class Merger {
 public:
  Merger(const Unit& vector, const Unit& cube) : vector_(vector), cube_(cube) {}

  std::string Merge() && {
    if (!vector_.code().empty()) MergeDeclarations(vector_.code(), cube_.code(), nullptr);
    return std::move(edits_).ApplyTo(vector_.text());
  }

 private:
  // The place after a token of the vector cores' text.
  struct Place {
    const Token* after;
    Scope scope;
  };

  // Of a translation unit, or of a class after its `opening` brace.
  void MergeDeclarations(Tokens vector_code, Tokens cube_code, const Token* opening) {
    const std::vector<Declaration> vector_declarations = SplitDeclarations(vector_code);
    // Equal keys keep their order, so repeated declarations pair off in turn.
    std::multimap<std::string, const Declaration*> unpaired;
    for (const Declaration& declaration : vector_declarations) unpaired.emplace(Identify(declaration), &declaration);

    Place place{opening, {}};  // after all that the cube cores' text has declared so far
    std::vector<Declaration> added;
    const Declaration* last_field = vector_declarations.data();
    for (const Declaration& declaration : SplitDeclarations(cube_code)) {
      const auto [twin, end] = unpaired.equal_range(Identify(declaration));
      // The vector cores' members would have to move to make room, or the cube cores' to keep their order.
      if (opening != nullptr && declaration.AffectsLayout() && (twin == end || std::less()(twin->second, last_field))) {
        cube_.Refuse(declaration.tokens[0],
                     "a data member or virtual function for cube cores must be the same for vector cores");
      }
      if (twin == end) {
        added.push_back(declaration);
        continue;
      }
      Add(std::exchange(added, {}), place);
      const Declaration& paired = *unpaired.extract(twin).mapped();
      if (opening != nullptr && paired.AffectsLayout()) last_field = &paired;
      MergeBodies(paired, declaration);
      if (std::less()(place.after, &paired.tokens.back())) place = {&paired.tokens.back(), paired.scope};
    }
    Add(added, place);
    for (const auto& [key, declaration] : unpaired) {
      if (IsKernel(*declaration)) Branch(declaration->body, {});
    }
  }

  static std::string Identify(const Declaration& declaration) {
    if (declaration.GetKind() == Declaration::kOther) return Key(declaration, declaration.tokens);
    return Key(declaration, declaration.head) + "{}";
  }

  void MergeBodies(const Declaration& vector, const Declaration& cube) {
    if (std::ranges::equal(vector.body, cube.body, {}, &Token::text, &Token::text)) return;
    if (vector.GetKind() == Declaration::kFunction) {
      // A body is picked at run time, which a constant expression cannot wait for.
      if (Contains(cube.head, "constexpr") || Contains(cube.head, "consteval")) {
        cube_.Refuse(cube.head[0],
                     "a constexpr function must not depend on the kind of core; use a constexpr variable");
      }
      return Branch(vector.body, cube.body);
    }
    const auto inside = [](Tokens body) { return body.subspan(1, body.size() - 2); };
    MergeDeclarations(inside(vector.body), inside(cube.body), vector.body.data());
  }

  void Branch(Tokens vector_body, Tokens cube_body) {
    edits_.Insert(vector_.Begin(vector_body.front()),
                  CubeBranch(vector_body, cube_body) + vector_.LineMarker(vector_body.front()) + "else ");
    edits_.Insert(vector_.End(vector_body.back()), "}");
  }

  // The start of a body that picks one of these two. Either may be empty.
  std::string CubeBranch(Tokens vector_body, Tokens cube_body) const {
    const Token* own = FirstCubeStatement(vector_body, cube_body);
    return '{' + (own != nullptr ? cube_.LineMarker(*own) + kNoteCubeCode + ';' : "") +
           " if (::foothill::ascendc::OnCubeCore())" + (cube_body.empty() ? " {}" : cube_.Excerpt(cube_body));
  }

  // The start of the first statement that does something, on a line where vector cores do nothing. Null if there is
  // none.
  const Token* FirstCubeStatement(Tokens vector_body, Tokens cube_body) const {
    const auto line = [](const Unit& unit, Tokens statement) {
      Location location = unit.Locate(statement[0]);
      return std::pair(std::move(location.file), location.line);
    };
    std::set<std::pair<std::string, size_t>> shared;
    for (const Tokens statement : SplitStatements(vector_body)) {
      if (!DoesNothing(statement)) shared.insert(line(vector_, statement));
    }
    for (const Tokens statement : SplitStatements(cube_body)) {
      if (!DoesNothing(statement) && !shared.contains(line(cube_, statement))) return statement.data();
    }
    return nullptr;
  }

  void Add(const std::vector<Declaration>& declarations, const Place& place) {
    if (declarations.empty()) return;
    // Directives between declarations are not carried over, and this is the one that would change their meaning.
    if (cube_.text().find("#pragma pack") != std::string_view::npos) {
      cube_.Refuse(declarations[0].tokens[0],
                   "a source with #pragma pack must not have declarations for cube cores alone");
    }
    std::string text;
    const Scope* scope = &place.scope;
    const auto enter = [&](const Scope& next) {
      if (next.opening != scope->opening) text += scope->closing + next.opening;
      scope = &next;
    };
    for (const Declaration& declaration : declarations) {
      enter(declaration.scope);
      text += IsKernel(declaration) ? cube_.Excerpt(declaration.head) + CubeBranch({}, declaration.body) + '}'
                                    : cube_.Excerpt(declaration.tokens);
    }
    enter(place.scope);
    const Token& neighbour = place.after != nullptr ? *place.after : vector_.code().front();
    edits_.Insert(place.after != nullptr ? vector_.End(neighbour) : vector_.Begin(neighbour),
                  text + vector_.LineMarker(neighbour));
  }

  const Unit& vector_;
  const Unit& cube_;
  TextEdits edits_;
};

}  // namespace

std::string MergeCores(std::string_view vector_text, std::string cube_text) {
  const Unit vector(vector_text);
  for (;;) {
    const Unit cube(cube_text);
    std::string renamed = RenameDiffering(vector, cube);
    if (renamed == cube_text) return Merger(vector, cube).Merge();
    cube_text = std::move(renamed);
  }
}

}  // namespace foothill::cc
