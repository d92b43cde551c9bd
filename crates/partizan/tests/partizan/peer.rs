//! Random sums, worked out here and by the `pycgt` package.

use std::process::Command;

use fastrand::Rng;
use grundy_core::Side;
use grundy_partizan::Forms;

use crate::tree::Trees;

#[test]
#[ignore = "needs Python with pycgt"]
fn pycgt_agrees() {
    let mut forms = Forms::default();
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let trees = Trees::random(&mut rng, 5, 6);
        let all = trees.forms(&mut forms);
        let (mut questions, mut ours) = (Vec::new(), Vec::new());
        for _ in 0..50 {
            let [a, b] = [(); 2].map(|()| rng.usize(..all.len()));
            let sum = forms.add(all[a], all[b]).unwrap();
            let heat = forms.thermograph(sum).unwrap();
            let relation = forms.compare(all[a], all[b]).unwrap();
            let (left, right) = (forms.stop(sum, Side::Left), forms.stop(sum, Side::Right));
            questions.extend([trees.text(a), trees.text(b)]);
            ours.push((sum, format!("{relation} {left} {right} {} {}", heat.temperature, heat.mean)));
        }
        let peer =
            Command::new("python3").args(["-c", include_str!("peer.py")]).args(&questions).output().unwrap();
        assert!(peer.status.success(), "{}", String::from_utf8_lossy(&peer.stderr));
        let answers = String::from_utf8(peer.stdout).unwrap();
        assert_eq!(answers.lines().count(), ours.len());
        for (line, (sum, facts)) in answers.lines().zip(ours) {
            let (form, their_facts) = line.split_once(';').unwrap();
            assert_eq!(their_facts, facts, "{form}");
            assert_eq!(forms.parse(form), Ok(sum));
        }
    }
}
