section \<open>Plica as a prover for Sledgehammer\<close>

theory Plica
  imports Main
  keywords "plica" :: diag
begin

text \<open>\<^verbatim>\<open>PLICA_HOME\<close> must name a directory that \<^verbatim>\<open>plica links\<close> has filled.\<close>

ML \<open>
local
  open ATP_Problem

  val syntax = {with_ite = true, with_let = false}
  val lifting = ATP_Problem_Generate.liftingN

  (* The format, the type encoding and the translation of lambdas. *)
  val th0 = (THF (Monomorphic, syntax, THF_Without_Choice), "mono_native_higher",
    ATP_Problem_Generate.keep_lamsN)
  val tx0 = (TFF (Monomorphic, With_FOOL syntax), "mono_native_fool", lifting)
  val tf0 = (TFF (Monomorphic, Without_FOOL), "mono_native", lifting)
  val tf1 = (TFF (Polymorphic, Without_FOOL), "poly_native", lifting)

  fun make_slice (fact_count, (format, type_encoding, lambda_translation)) =
    ((2, false, false, fact_count, "mesh"), (format, type_encoding, lambda_translation, false, ""))

  val slices = map make_slice
    [(256, tf0), (128, th0), (512, tx0), (32, tf0), (1024, tf0), (512, th0),
     (64, tx0), (256, tf1), (32, th0), (128, tf0), (256, tx0), (1024, th0)]

  val vampire = Sledgehammer_ATP_Systems.get_atp \<^theory> "vampire" ()

  val config : Sledgehammer_ATP_Systems.atp_config =
    {exec = (["PLICA_HOME"], ["vampire"]),
     arguments = fn _ => fn _ => fn _ => fn timeout => fn problem =>
       ["--proof tptp --time_limit", Time.toString timeout, File.bash_path problem],
     proof_delims = #proof_delims vampire,
     known_failures = #known_failures vampire,
     prem_role = Hypothesis,
     generate_isabelle_info = false,
     good_slices = K slices,
     good_max_mono_iters = #good_max_mono_iters vampire,
     good_max_new_mono_instances = #good_max_new_mono_instances vampire}
in
  val _ = Theory.setup (Sledgehammer_ATP_Systems.add_atp ("plica", K config))
end
\<close>

text \<open>
  The command \<^verbatim>\<open>sledgehammer\<close> looks names up in a list that was fixed when HOL was built, so it
  rejects a prover from \<^verbatim>\<open>add_atp\<close>. The two modules that depend on that list are compiled again,
  for a command of its own.
\<close>

ML \<open>
structure Sledgehammer_Prover =
struct
  open Sledgehammer_Prover
  fun is_atp name = name = "plica" orelse Sledgehammer_Prover.is_atp name
end
\<close>

ML_file \<open>~~/src/HOL/Tools/Sledgehammer/sledgehammer_prover_minimize.ML\<close>
ML_file \<open>~~/src/HOL/Tools/Sledgehammer/sledgehammer.ML\<close>

ML \<open>
local
  fun run_plica (overrides, subgoal) state =
    let
      val params =
        Sledgehammer_Commands.default_params (Proof.theory_of state)
          (("provers", "plica") :: overrides)
    in
      ignore (Sledgehammer.run_sledgehammer params Sledgehammer_Prover.Normal NONE subgoal
        Sledgehammer_Fact.no_fact_override state)
    end
in
  val _ =
    Outer_Syntax.command \<^command_keyword>\<open>plica\<close> "run Sledgehammer with Plica"
      (Sledgehammer_Commands.parse_params -- Scan.optional Parse.nat 1 >>
        (fn arguments => Toplevel.keep_proof (run_plica arguments o Toplevel.proof_of)))
end
\<close>

end
