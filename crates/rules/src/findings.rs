//! What has been found of a rule file, in values, so that it holds under any layout of keys.

use grundy_core::{Finding, Result, Value};

use crate::Rules;
use crate::search::{AnySearch, with_search};

impl Rules {
    /// Visits what the search knows of each position.
    pub fn findings(&self, mut visit: impl FnMut(Value, Finding)) {
        let layout = &self.game().codec.layout;
        with_search!(self.search(), |search| search
            .solver
            .findings(|key, finding| visit(layout.value(key), finding)));
    }

    /// Replaces what the search knows by the [`findings`](Self::findings) of the same rules. It goes through them
    /// twice, since keys must be laid out first.
    pub fn restore(
        &mut self,
        findings: impl Iterator<Item = Result<(Value, Finding)>> + Clone,
    ) -> Result<()> {
        let (game, mut last) = (self.game_mut(), None);
        for (count, found) in (0..).zip(findings.clone()) {
            game.symmetries.skip_checks();
            game.limits.check_at(count)?;
            game.codec.absorb(last.insert(found?.0));
        }
        game.widen_from(last);
        self.rekey()?;
        with_search!(self.search_mut(), |search| {
            let mut findings = findings.clone();
            search.solver.restore(|game| {
                let Some((position, finding)) = findings.next().transpose()? else { return Ok(None) };
                Ok(Some((game.key(&position)?.expect("the keys were laid out for it"), finding)))
            })
        })
    }
}
