// A short, seeded run of each fuzz target, in any build.

#include "fuzz/targets.h"
#include "support/suite.h"

#include <copse/json/parse.h>

namespace copse::test {
namespace {

class FuzzTest : public QObject {
    Q_OBJECT
private slots:
    void seedsRunAndTheirMutantsDoNoHarm_data();
    void seedsRunAndTheirMutantsDoNoHarm();
};

void FuzzTest::seedsRunAndTheirMutantsDoNoHarm_data() {
    QTest::addColumn<std::size_t>("index");
    for (std::size_t index = 0; const FuzzTarget& target : fuzzTargets()) {
        QTest::newRow(std::string(target.name).c_str()) << index++;
    }
}

void FuzzTest::seedsRunAndTheirMutantsDoNoHarm() {
    constexpr int kMutants = 150;
    QFETCH(const std::size_t, index);
    const FuzzTarget& target = fuzzTargets().at(index);
    const std::vector<std::string> seeds = target.seeds();
    for (const std::string& seed : seeds) {
        QVERIFY2(target.run(seed), seed.c_str());
    }
    Random random(1);
    int accepted = 0;
    for (int count = 0; count < kMutants; ++count) {
        std::string mutant = seeds[count % seeds.size()];
        if (const std::optional<Json> json = parseQuietly(mutant); json && count % 5 != 0) {
            mutant = crossed(*json, *json, random).dump();
        } else {
            mutant.erase(random.below(static_cast<std::uint32_t>(mutant.size())), 1);
        }
        accepted += target.run(mutant) ? 1 : 0;
    }
    QVERIFY2(accepted > 0 && accepted < kMutants, qPrintable(QString::number(accepted)));
}

COPSE_SUITE(FuzzTest);

} // namespace
} // namespace copse::test

#include "fuzz_test.moc"
