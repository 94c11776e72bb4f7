using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Copse.Tests;

internal static class NodeTests
{
    public static void AClassHasItsFieldsFilledAndWrittenBack()
    {
        using Stage stage = new();
        stage.Nodes.Add<Count>();
        stage.Start(
            "{'type': 'Count', 'params': {'by': {'expr': 'step * 2'}, 'total': {'expr': 'sum'}}}",
            "'step': {'type': 'int', 'default': 1}, 'sum': {'type': 'float', 'default': 0.123456789012}");
        Expect.Same(stage.Tick(), Status.Running);
        // A float field cannot hold that, so it must not be written back unless it changes.
        Expect.Same(stage.Agent.Get<double>("sum"), 0.123456789012);
        stage.Agent.Set("step", 4);
        Expect.Same(stage.Tick(), Status.Success);
        Expect.Same(stage.Agent.Get<double>("sum"), 10.1);
        stage.Tick();
        stage.Agent.Halt();
        Expect.Same(stage.Heard(), "start end:10 start halt end:8");
    }

    public static void TheNodeFileHasWhatTheAttributesSay()
    {
        using Stage stage = new();
        stage.Nodes.Add<Count>();
        string file = stage.Nodes.NodeFile();
        Expect.Contains(file, "\"caption\": \"Count by {by}\"");
        Expect.Contains(file, "\"Tally\"");
        Expect.Contains(file, "\"bonus\": {\"type\": \"float\", \"default\": 0.1, \"min\": 0, \"max\": 1");
        Expect.Contains(file, "\"by\": {\"type\": \"int\", \"required\": true");
    }

    public static void StateIsSavedAndOtherFieldsAreEachAgentsOwn()
    {
        using Stage stage = new();
        stage.Nodes.Add(() => new Remember(5));
        Tree<Stage> tree = stage.Start("{'type': 'Remember'}");
        stage.Tick();
        string save = stage.Save();
        Agent<Stage> second = stage.Pool.Spawn(tree, stage);
        stage.Tick();
        Expect.Same(stage.Heard(), "start 1/6 2/7 start 1/6");
        second.Remove();
        stage.Restore(save);
        stage.Tick();
        Expect.Same(stage.Heard(), "start 2/6");
    }

    public static void NoRunFindsTheListOfAnEarlierOne()
    {
        using Stage stage = new();
        stage.Nodes.Add(() => new Gather());
        Tree<Stage> tree = stage.Start("{'type': 'Gather'}");
        stage.Pool.Spawn(tree, stage);
        stage.Tick();
        stage.Tick();
        Expect.Same(stage.Heard(), "1 1 1 1");
    }

    public static void AnExceptionFailsItsNodeWithItsTrace()
    {
        using Stage stage = new();
        ActionBuilder<Stage> action = stage.Nodes.Action("Throw");
        action.OnTick(Explode);
        action.OnEnd((self, _) => self.Notes.Add("end"));
        stage.Nodes.Action("Note", self => self.Notes.Add("next"));
        stage.Start("{'type': 'Selector', 'children': [{'type': 'Throw'}, {'type': 'Note'}]}");
        Expect.Same(stage.Tick(), Status.Success);
        Expect.Same(stage.Heard(), "end next");
        Expect.Contains(stage.Errors, "NotSupportedException: out of arrows");
        Expect.Contains(stage.Errors, nameof(Explode));
    }

    public static void AStartThatGivesFalseFailsWithoutATick()
    {
        using Stage stage = new();
        ActionBuilder<Stage> action = stage.Nodes.Action("Shy");
        action.OnStart((_, _) => false);
        action.OnAct((self, _) => self.Notes.Add("tick"));
        stage.Start("{'type': 'Shy'}");
        Expect.Same(stage.Tick(), Status.Failure);
        Expect.Same(stage.Heard() + stage.Errors, "");
    }

    public static void ADecoratorCanWrapAnotherOfItsClass()
    {
        using Stage stage = new();
        stage.Nodes.Add<Label>();
        stage.Start(
            "{'type': 'Label', 'params': {'text': 'é'}, 'children': ["
                + "{'type': 'Label', 'children': [{'type': 'Success'}]}]}");
        Expect.Same(stage.Tick(), Status.Success);
        Expect.Same(stage.Heard(), "inner é");
    }

    public static void AnOutputRaisesATriggerOnEveryTick()
    {
        using Stage stage = new();
        stage.Nodes.Add<Shout>();
        stage.Start("{'type': 'Shout', 'params': {'alarm': {'expr': 'alarm'}}}", "'alarm': {'type': 'trigger'}");
        for (int tick = 0; tick < 3; tick++)
        {
            stage.Tick();
            Expect.Same(stage.Agent.Get<bool>("alarm"), true);
        }
    }

    public static void AWrongDeclarationNamesItsField()
    {
        using Stage stage = new();
        Expect.Refused(ErrorCode.Argument, "StartsAtFive.count: state starts as zero", stage.Nodes.Add<StartsAtFive>);
        Expect.Refused(
            ErrorCode.WrongType,
            "HasDate.when: a tree cannot hold a System.DateTime",
            stage.Nodes.Add<HasDate>);
        Expect.Same(stage.Nodes.NodeFile().Contains("HasDate"), false);
        Count only = new();
        stage.Nodes.Add(() => only);
        Expect.Refused(ErrorCode.Argument, "a new one each time", () => stage.Nodes.Add(() => only));
        Expect.Throws<ArgumentException>(() => stage.Nodes.Action("Later").OnAct(async (_, _) => await Task.Yield()));
        Expect.Throws<ArgumentNullException>(() => stage.Pool.Spawn(null!, stage));
    }

    public static void AParameterThatFailsRunsNoHookOnAMadeUpValue()
    {
        using Stage stage = new();
        stage.Nodes.Add<Count>();
        stage.Start("{'type': 'Count', 'params': {'by': {'expr': '10 % k'}}}", "'k': {'type': 'int'}");
        Expect.Same(stage.Tick(), Status.Failure);
        Expect.Same(stage.Heard(), "");
        stage.Agent.Set("k", 4);
        stage.Tick();
        stage.Agent.Set("k", 0);
        Expect.Same(stage.Tick(), Status.Failure);
        Expect.Same(stage.Heard(), "start end:2");
        Expect.Same(stage.Errors, "division by zerodivision by zero");
    }

    public static void AParentsOutputSeesWhatItsChildWrote()
    {
        using Stage stage = new();
        stage.Nodes.Add<AddOneAround>();
        stage.Start(
            "{'type': 'AddOneAround', 'params': {'n': {'expr': 'n'}}, 'children': ["
                + "{'type': 'Set', 'params': {'key': 'n', 'value': {'expr': 'n * 100'}}}]}",
            "'n': {'type': 'int'}");
        stage.Tick();
        Expect.Same(stage.Agent.Get<int>("n"), 101);
    }

    public static void ChangingAParameterFailsTheNode()
    {
        using Stage stage = new();
        stage.Nodes.Add<CountDown>();
        stage.Start("{'type': 'CountDown'}");
        Expect.Same(stage.Tick(), Status.Failure);
        Expect.Contains(stage.Errors, "changed the parameter Left");
    }

    public static void ACallIsGoodOnlyInAHook()
    {
        using Stage stage = new();
        List<Call> calls = [];
        stage.Nodes.Action("Keep").OnAct((_, call) => calls.Add(call));
        stage.Start("{'type': 'Keep'}");
        stage.Tick();
        Expect.Refused(ErrorCode.NotNow, "only while a hook", () => calls[0].Random());
    }

    private static Status Explode(Stage stage, Call call) => throw new NotSupportedException("out of arrows");

    [Node("Adds up twice.", Caption = "Count by {by}")]
    [Formerly("Tally")]
    private sealed class Count : ActionNode<Stage>
    {
        [Param(Min = 0, Max = 1)] public float Bonus = 0.1f;
        [Output] public float Total;
        [State] private int sum;
        [State] private bool isSecond;

        [field: Param(Required = true)]
        public int By { get; set; }

        protected override bool OnStart()
        {
            Context.Notes.Add("start");
            return true;
        }

        protected override Status OnTick()
        {
            sum += By;
            isSecond = !isSecond;
            Total = isSecond ? Total : sum + Bonus;
            return isSecond ? Status.Running : Status.Success;
        }

        protected override void OnHalt() => Context.Notes.Add("halt");

        protected override void OnEnd() => Context.Notes.Add($"end:{sum}");
    }

    private sealed class Remember(int unsaved) : ActionNode<Stage>
    {
        [State] private int saved;

        protected override bool OnStart()
        {
            Context.Notes.Add("start");
            return true;
        }

        protected override Status OnTick()
        {
            Context.Notes.Add($"{++saved}/{++unsaved}");
            return Status.Running;
        }
    }

    private sealed class Gather : ActionNode<Stage>
    {
        private readonly List<int> found = [];

        protected override Status OnTick()
        {
            found.Add(1);
            Context.Notes.Add($"{found.Count}");
            return Status.Success;
        }
    }

    private sealed class Label : DecoratorNode<Stage>
    {
        [Param] public string Text = "inner";

        protected override Status OnTick()
        {
            Status status = Call.TickChild();
            Context.Notes.Add(Text);
            return status;
        }
    }

    private sealed class Shout : ActionNode<Stage>
    {
        [Output] public bool Alarm;

        protected override Status OnTick()
        {
            Alarm = true;
            return Status.Running;
        }
    }

    private sealed class AddOneAround : DecoratorNode<Stage>
    {
        [Output(InOut = true)] public int N;

        protected override Status OnTick()
        {
            N++;
            Status status = Call.TickChild();
            N++;
            return status;
        }
    }

    private sealed class CountDown : ActionNode<Stage>
    {
        [Param] public int Left = 2;

        protected override Status OnTick() => --Left > 0 ? Status.Running : Status.Success;
    }

    private sealed class StartsAtFive : ActionNode<Stage>
    {
        [State] private int count = 5;

        protected override Status OnTick() => --count > 0 ? Status.Running : Status.Success;
    }

    private sealed class HasDate : ConditionNode<Stage>
    {
        [Param] private readonly DateTime when;

        protected override bool Check() => when.Year > 1;
    }
}
