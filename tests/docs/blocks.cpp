#include "docs/blocks.h"

#include "support/files.h"
#include "support/text.h"

#include <QRegularExpression>

namespace copse::test {

std::vector<std::string> manualPages() {
    std::vector<std::string> pages = sourceFiles("docs", ".md");
    pages.push_back(sourcePath("README.md"));
    return pages;
}

std::vector<Block> blocksOf(const std::string& page) {
    static const QRegularExpression fenced("```(\\w*) ?([^\n]*)\n(.*?)```",
                                           QRegularExpression::DotMatchesEverythingOption);
    std::vector<Block> blocks;
    const QString text = QString::fromStdString(contentsOf(page));
    for (const QRegularExpressionMatch& match : fenced.globalMatch(text)) {
        blocks.push_back(
            {match.captured(1).toStdString(), match.captured(2).toStdString(), match.captured(3).toStdString()});
    }
    return blocks;
}

} // namespace copse::test
