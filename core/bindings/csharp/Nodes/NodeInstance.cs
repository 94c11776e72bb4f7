using System;
using System.Linq;

namespace Copse;

/// <summary>One object of a node's class, with what it takes to fill its fields.</summary>
internal sealed unsafe class NodeInstance(Node node, NodeClass type) : Kept
{
    private readonly object before = Layout.Blank(node.GetType());
    private readonly object?[] ownLists = new object?[type.Fields.Length];
    private readonly object?[] initialValues = [.. type.Unsaved.Select(field => field.GetValue(node))];
    private Stage stage;

    private enum Stage
    {
        /// <summary>It has run no hook. Its node may be running all the same, after a restore or a rewind.</summary>
        Fresh,

        /// <summary>A parameter failed as its node started, so it is owed no other hook.</summary>
        Refused,
        Started,
    }

    public bool IsReusable { get; } = !type.OwnsObject(node);

    public Status Run(When when, Agent agent)
    {
        Call call = agent.Call;
        bool isEnding = when is When.Halt or When.End;
        bool starts = when == When.Start || (type.StartsOnFirstTick && stage == Stage.Fresh);
        if (isEnding && (starts || stage == Stage.Refused))
        {
            return Status.Success;
        }
        // An ending keeps the last tick's parameters, whose expressions may have no value by now.
        Load(call.Native, withParams: !isEnding || stage == Stage.Fresh);
        if (!isEnding && ownLists.Length > 0 && call.HasFailed)
        {
            stage = starts ? Stage.Refused : Stage.Started;
            return Status.Failure;
        }
        stage = Stage.Started;
        node.Owner = agent;
        call.Instance = this;
        try
        {
            bool declines = starts && when == When.Tick
                && (node.RunHook(When.Start) == Status.Failure || call.HasFailed);
            return declines ? Status.Failure : node.RunHook(when);
        }
        finally
        {
            call.Instance = null;
            Store(call.Native);
        }
    }

    public void Load(IntPtr call, bool withParams)
    {
        fixed (byte* now = &Layout.FieldsOf(node), earlier = &Layout.FieldsOf(before))
        {
            for (int index = 0; index < ownLists.Length; index++)
            {
                if (withParams || !type.Fields[index].IsParam)
                {
                    type.Fields[index].Load(call, now, earlier, ref ownLists[index]);
                }
            }
        }
    }

    public void Store(IntPtr call)
    {
        fixed (byte* now = &Layout.FieldsOf(node), earlier = &Layout.FieldsOf(before))
        {
            foreach (NodeField field in type.Fields)
            {
                field.Store(call, now, earlier);
            }
        }
    }

    /// <summary>So that the next agent finds nothing of this one's.</summary>
    public void Reset()
    {
        stage = Stage.Fresh;
        node.Owner = null;
        for (int index = 0; index < initialValues.Length; index++)
        {
            type.Unsaved[index].SetValue(node, initialValues[index]);
        }
    }
}
