#pragma once

// What can be said about an expression while it is being typed.

#include "document/tree_document.h"
#include "widgets/picker.h"

namespace copse::editor {

/// The keys, enum values, functions and constants that a tree's expressions can use. A choice's subject is its text.
Choices vocabularyOf(const TreeDocument& document);

struct Completions {
    qsizetype start = 0; ///< Of the word that a choice would replace.
    Choices choices;
};
/// For the word that `before`, the text up to the cursor, ends in. There are none for a word that is complete.
Completions completionsAfter(const TreeDocument& document, const QString& before);

/// The first name in an expression that means nothing yet, as a key of the type that suits it best.
std::optional<KeyInfo> missingKeyIn(const TreeDocument& document, const std::string& expression, const Type& wanted);

} // namespace copse::editor
