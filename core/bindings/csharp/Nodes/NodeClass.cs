using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Copse;

/// <summary>Runs a node type that is a class.</summary>
internal sealed class NodeClass
{
    private readonly Spares<NodeInstance> spares;

    // If so, an agent has its object from the node's start to its end, and otherwise only for each hook.
    private readonly bool lastsWhileRunning;

    // The fields that trees do not know and that refer to objects, with what another node of the class has in them.
    private readonly (FieldInfo Field, object? InAnother)[] references;

    private NodeClass(NodeType type, Node fresh, Func<Node> make)
    {
        List<NodeField> known = [];
        List<FieldInfo> others = [];
        foreach (FieldInfo field in FieldsOf(fresh.GetType()))
        {
            if (field.GetCustomAttribute<MemberAttribute>() is { } member)
            {
                known.Add(new NodeField(type, fresh, field, member));
            }
            else if (!field.IsStatic)
            {
                others.Add(field);
            }
        }
        Fields = [.. known];
        Unsaved = [.. others.Where(field => !field.IsInitOnly)];
        bool canRun = fresh.Kind != NodeKind.Condition;
        StartsOnFirstTick = canRun && (Unsaved.Length > 0 || fresh.HasUnsavedState);
        lastsWhileRunning = canRun && (others.Count > 0 || fresh.Has(When.Halt) || fresh.Has(When.End));
        IEnumerable<FieldInfo> ofObjects = others.Where(field => !field.FieldType.IsValueType);
        references = [.. ofObjects.Select(field => (field, field.GetValue(fresh)))];
        spares = new(() => new NodeInstance(Take(make), this));
    }

    public NodeField[] Fields { get; }

    /// <summary>The fields that can be assigned, and that trees do not know.</summary>
    public FieldInfo[] Unsaved { get; }

    /// <summary>It has more than a save can hold, so its OnStart runs again after a restore or a rewind.</summary>
    public bool StartsOnFirstTick { get; }

    public static void Add(Registry registry, Func<Node> make)
    {
        Node fresh = Take(make);
        // A type cannot be taken out of a registry, so it is tried in another first.
        using Registry<object> trial = new();
        trial.Types.CopyNamesFrom(registry.Types);
        Declare(trial, fresh, make);
        Declare(registry, fresh, make);
    }

    /// <summary>Whether a new node has an object of its own, such as a list, which no reset could empty.</summary>
    public bool OwnsObject(Node node) => references.Any(each =>
        each.Field.GetValue(node) is { } value and not (string or Delegate) && !ReferenceEquals(value, each.InAnother));

    private static Node Take(Func<Node> make)
    {
        Node node = make();
        if (node is null || node.IsTaken)
        {
            throw new CopseException(ErrorCode.Argument, "the function that makes nodes must give a new one each time");
        }
        node.IsTaken = true;
        return node;
    }

    private static void Declare(Registry registry, Node fresh, Func<Node> make)
    {
        Type nodeClass = fresh.GetType();
        NodeAttribute about = nodeClass.GetCustomAttribute<NodeAttribute>() ?? new();
        NodeType type = new(registry, Names.Of(nodeClass), fresh.Kind, about.Description, about.Category);
        type.SetCaption(about.Caption);
        type.AddFormerNames(null, Names.FormerlyOf(nodeClass));
        if (about.Instant)
        {
            type.SetInstant();
        }
        NodeClass runner = new(type, fresh, make);
        for (When each = runner.StartsOnFirstTick ? When.Tick : When.Start; each <= When.End; each++)
        {
            When when = each;
            if (fresh.Has(when) || (when == When.End && runner.lastsWhileRunning))
            {
                type.SetHook(when, agent => runner.Run(when, agent));
            }
        }
    }

    /// <summary>Those of the game's classes, base classes first.</summary>
    private static IEnumerable<FieldInfo> FieldsOf(Type type) => type.Assembly == typeof(Node).Assembly
        ? []
        : FieldsOf(type.BaseType).Concat(type.GetFields(Layout.OwnFields | BindingFlags.Static));

    private Status Run(When when, Agent agent)
    {
        if ((lastsWhileRunning ? Kept.Find(agent) : null) is not NodeInstance instance)
        {
            instance = spares.Borrow();
            if (lastsWhileRunning)
            {
                instance.KeepFor(agent);
            }
        }
        try
        {
            return instance.Run(when, agent);
        }
        finally
        {
            if (lastsWhileRunning && when == When.End)
            {
                Kept.Forget(agent);
            }
            if (!lastsWhileRunning || when == When.End)
            {
                instance.Reset();
                if (instance.IsReusable)
                {
                    spares.Return(instance);
                }
            }
        }
    }
}
