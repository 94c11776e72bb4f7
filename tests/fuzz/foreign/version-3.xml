<root>
  <BehaviorTree ID="A">
    <SequenceStar>
      <SubTree ID="B" k="mine"/>
      <SubTreePlus ID="B" k="1" __autoremap="1"/>
      <Parallel threshold="1"><B/><SubTree ID="B" __shared_blackboard="true"/></Parallel>
    </SequenceStar>
  </BehaviorTree>
  <BehaviorTree ID="B"><BlackboardCheckInt value_A="${k}" value_B="="><AlwaysFailure/></BlackboardCheckInt></BehaviorTree>
</root>
