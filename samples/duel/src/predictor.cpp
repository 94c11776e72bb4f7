#include "duel/src/predictor.h"

#include <algorithm>
#include <utility>

namespace copse::duel {

Stance Forecast::likeliest(Stance onTie) const {
    const Stance best = std::ranges::max(kStances, {}, [this](Stance stance) { return of(stance); });
    return of(best) > of(onTie) ? best : onTie;
}

Stance Forecast::unlikeliest(Stance onTie) const {
    const Stance worst = std::ranges::min(kStances, {}, [this](Stance stance) { return of(stance); });
    return of(worst) < of(onTie) ? worst : onTie;
}

Forecast Predictor::forecast(std::span<const Stance> attacks) const {
    Forecast result;
    for (std::size_t run = 0; std::cmp_less_equal(run, depth) && run < attacks.size(); ++run) {
        std::array<double, 3> followed{};
        double matches = 0;
        double weight = 1;
        for (std::size_t next = attacks.size(); next-- > run;) {
            if (std::ranges::equal(attacks.subspan(next - run, run), attacks.last(run))) {
                followed.at(indexOf(attacks[next])) += weight;
                matches += weight;
            }
            weight *= retention;
        }
        if (matches <= 0) {
            break;
        }
        for (std::size_t stance = 0; stance < followed.size(); ++stance) {
            double& probability = result.probabilities.at(stance);
            probability = (followed.at(stance) + (caution * probability)) / (matches + caution);
        }
    }
    return result;
}

} // namespace copse::duel
