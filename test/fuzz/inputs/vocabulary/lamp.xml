<vocabulary>
<typedef def="colour" type="vec(3,float(32))"/>
<typedef def="mode" type="int(0,9)"><value label="Steady">0</value></typedef>
<interface iid="1" meaning="lamp"><required><property pid="1" meaning="mode" type="mode"/></required>
<switch><case><property pid="2" meaning="colour" type="colour"/></case><case><list pid="3" meaning="cycle" type="colour"/></case></switch></interface>
<interface iid="2" meaning="spot" inherit="lamp"><optional><property pid="4" meaning="twin" type="lamp"/></optional></interface>
</vocabulary>
{"objects": [{"oid": 7, "interfaces": {"spot": {"mode": "Steady", "colour": [1, 0.8, 0.5], "twin": {"@type": "spot", "mode": 0, "cycle": []}}}}]}
