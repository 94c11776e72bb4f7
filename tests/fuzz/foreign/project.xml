<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Main">
  <include path="gone.xml"/>
  <BehaviorTree ID="Main" _description="Opens doors">
    <ReactiveFallback name="Top">
      <!-- First choice -->
      <Parallel success_count="-2" failure_count="1">
        <SetBlackboard output_key="n" value="3"/>
        <Repeat num_cycles="{n}"><Sleep msec="{n}"/></Repeat>
        <Timeout msec="0"><SubTree ID="Part" _autoremap="true" door="{@front}" _while="a && b"/></Timeout>
      </Parallel>
      <IfThenElse><ScriptCondition code="n > 1"/><Action ID="Push" force="2.5" left="rest"/><SubTree ID="Gone" a=""/></IfThenElse>
      <LoopInt queue="1;2" value="{=}"><RetryUntilSuccessful num_attempts="-1"><Push/></RetryUntilSuccessful></LoopInt>
    </ReactiveFallback>
  </BehaviorTree>
  <BehaviorTree ID="Part"><Delay delay_msec="5"><Push door="{door}" force="{f}" quiet="true"/></Delay></BehaviorTree>
  <TreeNodesModel>
    <Action ID="Push">
      <input_port name="force" type="double" default="1">How hard</input_port>
      <inout_port name="door" type="Door"/>
      <output_port name="left" type="uint16" default="{left}"/>
      <MetadataFields><Metadata description="Pushes"/></MetadataFields>
    </Action>
    <SubTree ID="Part"><input_port name="f" default="2"/></SubTree>
  </TreeNodesModel>
</root>
